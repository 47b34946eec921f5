"""The chip and the flat circuit as problems for the minimizer."""

from tttchip.hdl.records.lowering import rules_circuit
from tttchip.hdl.records.specs import MOVE_OUTPUTS, chip_spec, flat_spec
from tttchip.logic.builder import Builder
from tttchip.logic.circuit import Circuit
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.ports import with_ports_of
from tttchip.solver.board import CELLS
from tttchip.solver.symmetry import CHIP_OUTPUTS, WIRINGS, voters

TARGETS = {"chip": chip_spec, "flat": flat_spec}


def eight_copies(chip: Circuit) -> Circuit:
    """The wired chips as one circuit, in which equal gates are shared."""
    builder = Builder(chip.inputs)
    votes = []
    for wiring in WIRINGS:
        inputs = [builder.inputs[side + cell - 1] for side in (0, 9) for cell in wiring.cells]
        votes.append(dict(zip(CHIP_OUTPUTS, builder.include(chip, inputs), strict=True)))
    moves = [builder.or_(*(votes[n][output] for n, output in voters(cell))) for cell in CELLS]
    return builder.build(dict(zip(MOVE_OUTPUTS, moves, strict=True)))


def target_problem(target: str, max_depth: int | None, start: Circuit | None) -> Problem:
    """No record is read: the start is the caller's, or the `rules` chip. `flat` may take a chip."""
    spec, start = TARGETS[target](), start or rules_circuit()
    if target == "flat" and len(start.outputs) == len(CHIP_OUTPUTS):
        start = eight_copies(with_ports_of(chip_spec(), start))
    return Problem(spec, max_depth, with_ports_of(spec, start), start_only=True)
