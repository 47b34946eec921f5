"""Playing the serial game on the iCEBreaker's placed and routed netlist."""

from pathlib import Path

from tttchip.flow.fpga.boards import BOARDS
from tttchip.flow.fpga.ice40 import MODEL_DEFINES, cell_models, routed_verilog
from tttchip.sim.launch import BenchRun, run_bench

# As Amaranth names the board's pins.
_CLOCK_PIN = "clk12_0__io"
_PINS = {
    "clk": _CLOCK_PIN,
    "rx": "uart_0__rx__io",
    "tx": "uart_0__tx__io",
    "leds": ["led_0__io", "led_1__io"],
}


def play_routed(netlist: Path, baud: int) -> BenchRun:
    """Play one whole game in Icarus. The report `screen` is all that the FPGA printed."""
    return run_bench(
        "console",
        "top",
        {"top.v": routed_verilog(netlist, _CLOCK_PIN), "cells.v": cell_models()},
        tests=1,
        only="a_whole_game",
        settings={"divisor": BOARDS["icebreaker"].baud_divisor(baud), "pins": _PINS},
        defines=MODEL_DEFINES,
    )
