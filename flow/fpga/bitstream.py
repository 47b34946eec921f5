"""Building a bitstream: Amaranth plans the build, and the tools from PyPI carry it out."""

import json
import shlex
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from amaranth.hdl import Elaboratable

from tttchip.flow.export.modules import template
from tttchip.flow.export.verilog import CHIP_MODULE, moves_sources, write_sources
from tttchip.flow.fpga.boards import BOARDS, DEFAULT_BAUD, AdvisorOnBoard, GameOnBoard
from tttchip.flow.fpga.route import (
    LOG,
    ROUTED,
    Figures,
    place_and_route,
    require_programs,
    run_program,
)
from tttchip.flow.read.elaborate import elaborate
from tttchip.flow.yosys import run_yosys
from tttchip.hdl.advisor import Advisor
from tttchip.hdl.moves import CIRCUITS, FlatMoves
from tttchip.hdl.player.control import Player
from tttchip.hdl.player.stages import StagedMoves, all_nine
from tttchip.hdl.records import RECORDS, load_record
from tttchip.hdl.records.specs import flat_spec
from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.files import write_atomically
from tttchip.logic.formats import read_circuit

# Wide functions made of several LUTs and multiplexers cost much area for speed that isn't needed.
_SYNTHESIS = {
    "ice40": "synth_ice40 -top top",
    "ecp5": "synth_ecp5 -top top -nowidelut",
    "gowin": "synth_gowin -top top -nowidelut; techmap -map widen.v top",
}


@dataclass(frozen=True)
class Build:
    """A placed and routed design. `bitstream` is None if it was not packed."""

    board: str
    clock_mhz: float
    figures: Figures
    bitstream: Path | None = None

    @property
    def meets_timing(self) -> bool:
        return self.figures.max_mhz >= self.clock_mhz

    @property
    def program_command(self) -> str | None:
        programmer = BOARDS[self.board].programmer
        return shlex.join([*programmer, str(self.bitstream)]) if self.bitstream else None


def find_circuit(name: str) -> Circuit:
    """One of `CIRCUITS`, or a file with a chip or a flat circuit, as a flat circuit."""
    if name in RECORDS:
        return all_nine(load_record(name))
    if name in CIRCUITS:
        with tempfile.TemporaryDirectory(prefix="tttchip-") as scratch:
            paths = write_sources(moves_sources(name), Path(scratch))
            return all_nine(elaborate(paths, top=CHIP_MODULE).circuit)
    if not Path(name).exists():
        raise CircuitError(f"{name} is neither a file nor one of {', '.join(CIRCUITS)}")
    circuit, spec = read_circuit(Path(name)), flat_spec()
    if circuit.inputs == spec.inputs:
        circuit = all_nine(circuit)
    if (circuit.inputs, circuit.output_names) != (spec.inputs, spec.outputs):
        raise CircuitError("the ports must be x[0] to o[8], then c, s, m or g[0] to g[8]", name)
    if wrong := spec.wrong_cases(circuit).bit_count():
        raise CircuitError(f"it is wrong on {wrong} boards; tttchip check shows them", name)
    return circuit


def build_game(board: str, circuit: Circuit, out: Path | None, baud: int = DEFAULT_BAUD) -> Build:
    """The serial game. If it meets timing, `out` gets its bitstream, routed netlist and log."""
    platform, divisor = BOARDS[board].make_platform(), BOARDS[board].baud_divisor(baud)
    return _build(board, platform, GameOnBoard(Player(StagedMoves(circuit)), divisor), out)


def measure_advisor(board: str, circuit: Circuit) -> Build:
    """The advisor alone, in one clock, between flip-flops."""
    platform = BOARDS[board].make_platform()
    return _build(board, platform, AdvisorOnBoard(Advisor(FlatMoves(circuit))), None)


def synthesize(design: str, family: str) -> bytes:
    """The netlist, as JSON, of an RTLIL design for one FPGA family."""
    script = f"read_rtlil top.il; {_SYNTHESIS[family]}; write_json top.json"
    files = {"top.il": design, "widen.v": template("gowin_widen_luts.v")}
    return run_yosys(script, files).files["top.json"]


def _build(board: str, platform: Any, top: Elaboratable, out: Path | None) -> Build:
    target = BOARDS[board]
    plan = platform.prepare(top, "top", debug_verilog=False)
    _, route, pack = json.loads(plan.files["build_top.json"])["commands"]
    require_programs([route, pack])
    if out:
        out.mkdir(parents=True, exist_ok=True)

    netlist = route[route.index("--json") + 1]
    clock_mhz = platform.default_clk_frequency / 1e6
    with tempfile.TemporaryDirectory(prefix="tttchip-") as scratch:
        folder = plan.extract(scratch)
        (folder / netlist).write_bytes(synthesize(plan.files["top.il"], target.family))
        build = Build(board, clock_mhz, place_and_route(route, folder, clock_mhz))
        if out is None or not build.meets_timing:
            return build
        run_program(pack, folder)
        products = {f"top{target.suffix}": target.suffix, ROUTED: ".routed.json", LOG: ".log"}
        for name, suffix in products.items():
            write_atomically(out / f"{board}{suffix}", (folder / name).read_bytes())
    return Build(board, clock_mhz, build.figures, out / f"{board}{target.suffix}")
