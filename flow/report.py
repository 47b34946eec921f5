"""The gate report. Every figure in it is one that Yosys printed for the exported Verilog."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tttchip.flow.export.verilog import CHIP_MODULE, FLAT_MODULE, VerilogModule, move_finder
from tttchip.flow.yosys import YosysRun, run_yosys, yosys_version
from tttchip.hdl.records import MoveCircuit, named_circuit
from tttchip.logic.circuit import Circuit
from tttchip.logic.files import write_atomically
from tttchip.logic.formats import blif

BUDGET = 2000  # the exercise asks for fewer gates than this in the chip
FORMAT_VERSION = 1

# `sweep` folds each inverter into the gates that read it, and restructures nothing.
_AS_WRITTEN = "abc -lut 2 -script +sweep; techmap -map name_gates.v; opt_clean"
_NAME_GATES = r"""
module \$lut #(parameter WIDTH = 0, LUT = 0) (input [WIDTH-1:0] A, output Y);
  generate
    case (WIDTH == 1 ? LUT + 16 : LUT)
      4'b1000: \$_AND_    gate (.A(A[0]), .B(A[1]), .Y(Y));
      4'b0111: \$_NAND_   gate (.A(A[0]), .B(A[1]), .Y(Y));
      4'b1110: \$_OR_     gate (.A(A[0]), .B(A[1]), .Y(Y));
      4'b0001: \$_NOR_    gate (.A(A[0]), .B(A[1]), .Y(Y));
      4'b0110: \$_XOR_    gate (.A(A[0]), .B(A[1]), .Y(Y));
      4'b1001: \$_XNOR_   gate (.A(A[0]), .B(A[1]), .Y(Y));
      4'b0010: \$_ANDNOT_ gate (.A(A[0]), .B(A[1]), .Y(Y));
      4'b0100: \$_ANDNOT_ gate (.A(A[1]), .B(A[0]), .Y(Y));
      4'b1011: \$_ORNOT_  gate (.A(A[0]), .B(A[1]), .Y(Y));
      4'b1101: \$_ORNOT_  gate (.A(A[1]), .B(A[0]), .Y(Y));
      5'b10001: \$_NOT_   gate (.A(A[0]), .Y(Y));
      5'b10010: assign Y = A[0];
      default: wire _TECHMAP_FAIL_ = 1;
    endcase
  endgenerate
endmodule
"""


@dataclass(frozen=True)
class Count:
    """The size of one module, in gates of two inputs with inversions free.

    `and_or_not` and `nand` are its size when mapped to those gates alone, with every inverter
    counted. They are None for a module that is made of chips.
    """

    circuit: str
    module: str
    gates: int
    gates_by_type: Mapping[str, int]
    depth: int
    and_or_not: int | None = None
    nand: int | None = None

    @property
    def margin(self) -> int:
        return BUDGET - self.gates

    @property
    def breaks_budget(self) -> bool:
        """The exercise limits only the chip."""
        return self.module == CHIP_MODULE and self.gates >= BUDGET


@dataclass(frozen=True)
class Report:
    """The first of `counts` is the headline."""

    tool: str
    counts: Sequence[Count]

    @property
    def within_budget(self) -> bool:
        return not any(count.breaks_budget for count in self.counts)

    def as_json(self) -> dict[str, Any]:
        headline = self.counts[0]
        return {
            "format_version": FORMAT_VERSION,
            "tool": self.tool,
            "chip": headline.circuit,
            "gates": headline.gates,
            "depth": headline.depth,
            "budget": BUDGET,
            "within_budget": self.within_budget,
            "modules": [{**asdict(count), "margin": count.margin} for count in self.counts],
        }

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, (json.dumps(self.as_json(), indent=2) + "\n").encode())


def gate_report(circuits: Sequence[str | MoveCircuit]) -> Report:
    """Export and count some of `CIRCUITS`."""
    counts = [
        count
        for each in map(named_circuit, circuits)
        for count in count_gates(each.name, move_finder(each))
    ]
    return Report(yosys_version(), counts)


def count_gates(circuit: str, design: VerilogModule) -> list[Count]:
    """The counts of a design's chip and of its top, or only of the top if it is flat."""
    core = design.top if design.top == FLAT_MODULE else CHIP_MODULE
    script = f"""
        read_verilog {" ".join(design.sources)}
        hierarchy -check -top {design.top}; proc -noopt; techmap; design -save plain

        {_AS_WRITTEN}
        tee -o core.json stat -json {core}; tee -o core.path ltp {core}
        flatten -noscopeinfo; opt_clean
        tee -o top.json stat -json; tee -o top.path ltp

        design -load plain; abc -g AND,OR {core}; opt_clean; tee -o basic.json stat -json {core}
        design -load plain; abc -g NAND {core}; opt_clean; tee -o nand.json stat -json {core}
    """
    run = run_yosys(script, {**design.sources, "name_gates.v": _NAME_GATES})
    mapped = (_cells(run, "basic", core)[0], _cells(run, "nand", core)[0])
    counts = [Count(circuit, core, *_cells(run, "core", core), _depth(run, "core"), *mapped)]
    if core != design.top:
        top = design.top
        counts.append(Count(circuit, top, *_cells(run, "top", top), _depth(run, "top")))
    return counts


def chip_netlist(design: VerilogModule) -> Circuit:
    """The gates of a design's chip, as they are counted."""
    script = f"""
        read_verilog {" ".join(design.sources)}
        hierarchy -check -top {CHIP_MODULE}; proc -noopt; techmap
        {_AS_WRITTEN}
        write_blif chip.blif
    """
    run = run_yosys(script, {**design.sources, "name_gates.v": _NAME_GATES})
    return blif.read(run.files["chip.blif"])


def _cells(run: YosysRun, name: str, module: str) -> tuple[int, dict[str, int]]:
    stat = json.loads(run.text(f"{name}.json"))["modules"][f"\\{module}"]
    by_type = {kind.strip("$_"): number for kind, number in stat["num_cells_by_type"].items()}
    return stat["num_cells"], by_type


def _depth(run: YosysRun, name: str) -> int:
    return max(map(int, re.findall(r"\(length=(\d+)\)", run.text(f"{name}.path"))))
