"""`tttchip fpga`"""

import sys
from pathlib import Path

import click

from tttchip.cli.output import CIRCUIT_WRONG, json_option, notices, print_json, results
from tttchip.flow.fpga.bitstream import Build, build_game, find_circuit, measure_advisor
from tttchip.flow.fpga.boards import BOARDS, DEFAULT_BAUD
from tttchip.hdl.moves import CIRCUITS
from tttchip.hdl.player.control import DEFAULT_CIRCUIT


@click.command()
@click.argument("board", type=click.Choice(list(BOARDS), case_sensitive=False))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="build/fpga",
    show_default=True,
    help="The folder for the bitstream, the routed netlist and nextpnr's log.",
)
@click.option(
    "--circuit",
    metavar="NAME|FILE",
    default=DEFAULT_CIRCUIT,
    show_default=True,
    help=f"What finds the good moves: {', '.join(CIRCUITS)}, or a circuit file.",
)
@click.option(
    "--baud",
    type=click.IntRange(min=300),
    default=DEFAULT_BAUD,
    show_default=True,
    help="The speed of the serial port.",
)
@click.option("--advisor", is_flag=True, help="Only measure ttt_advisor, between flip-flops.")
@json_option
def fpga(board: str, out: Path, circuit: str, baud: int, advisor: bool, as_json: bool) -> None:
    """Build a bitstream that plays over the board's USB serial port.

    Plain ulx3s is the one with the 12F device. Exits with 1 if the game misses the board's clock.
    """
    gates = find_circuit(circuit)
    notices.print(f"Synthesizing, placing and routing for {board}.")
    build = measure_advisor(board, gates) if advisor else build_game(board, gates, out, baud)
    if as_json:
        print_json(
            {"board": board, "circuit": circuit, **build.figures._asdict()}
            | {"clock_mhz": build.clock_mhz, "meets_timing": build.meets_timing}
            | {"bitstream": build.bitstream and str(build.bitstream)}
            | {"program": build.program_command}
        )
    else:
        _describe(build, baud)
    if not advisor and not build.meets_timing:
        notices.print("error: the design misses the board's clock, so no bitstream was written")
        sys.exit(CIRCUIT_WRONG)


def _describe(build: Build, baud: int) -> None:
    luts, flip_flops, max_mhz = build.figures
    results.print(f"{luts} LUTs, {flip_flops} flip-flops")
    results.print(f"Highest clock: {max_mhz:.1f} MHz (the board has {build.clock_mhz:g} MHz)")
    if build.bitstream:
        results.print(f"Bitstream: {build.bitstream}")
        results.print(f"Program it with: {build.program_command}")
        results.print(f"Then open the board's serial port at {baud} baud, 8N1, and press Enter.")
