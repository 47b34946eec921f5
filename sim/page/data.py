"""What the page's script needs from the circuits and the solver. data.js gives the types."""

from collections.abc import Mapping
from typing import Any

from tttchip.logic.circuit import Circuit, Gate
from tttchip.logic.formats.expressions import EXPRESSIONS
from tttchip.sim.page.layout import offsets
from tttchip.solver import players
from tttchip.solver.board import CELLS, LINES, Board
from tttchip.solver.oracle import move_value
from tttchip.solver.symmetry import CHIP_OUTPUTS, WIRINGS, Wiring, playable_classes

Json = dict[str, Any]

# How a chip sees the board, by the cells that its `c` and `s` go to.
_VIEWS = {
    (1, 2): ("as is", "as it is"),
    (1, 4): ("mirrored", "mirrored in the diagonal from 1 to 9"),
    (3, 2): ("mirrored", "mirrored from left to right"),
    (3, 6): ("turned", "turned a quarter anticlockwise"),
    (7, 4): ("turned", "turned a quarter clockwise"),
    (7, 8): ("mirrored", "mirrored from top to bottom"),
    (9, 6): ("mirrored", "mirrored in the diagonal from 3 to 7"),
    (9, 8): ("turned", "turned upside down"),
}
_OPERATOR_WORDS = {"&": "and", "|": "or", "^": "xor"}


def page_data(chips: Mapping[str, Circuit]) -> Json:
    return {
        "lines": LINES,
        "wirings": [_wiring(wiring) for wiring in WIRINGS],
        "outputCells": CHIP_OUTPUTS,
        "chips": [_chip(name, circuit) for name, circuit in chips.items()],
        "easyAlertness": float(players.EASY_ALERTNESS),
        "advice": {f"{board.x},{board.o}": _advice(board) for board in playable_classes()},
    }


def _wiring(wiring: Wiring) -> Json:
    kind, description = _VIEWS[wiring.target("c"), wiring.target("s")]
    return {"cells": wiring.cells, "kind": kind, "description": description}


def _chip(name: str, circuit: Circuit) -> Json:
    # Inputs go by their cell, as everywhere on the page; gates as in the `.chain` file.
    names = ["0", *(f"{side}{cell}" for side in "xo" for cell in CELLS)]
    names += [f"n{number}" for number in range(1, circuit.size + 1)]
    places = zip(names, circuit.levels, offsets(circuit), strict=True)
    return {
        "name": name,
        "depth": circuit.depth,
        "signals": [{"name": n, "level": level, "offset": round(at, 3)} for n, level, at in places],
        "gates": [_gate(gate, names) for gate in circuit.gates],
        "outputs": [output._asdict() for output in circuit.outputs],
    }


def _gate(gate: Gate, names: list[str]) -> Json:
    operator, invert_a, invert_b = EXPRESSIONS[gate.table]
    word = _OPERATOR_WORDS[operator]
    formula = f"{'not ' * invert_a}{names[gate.a]} {word} {'not ' * invert_b}{names[gate.b]}"
    return {**gate._asdict(), "shape": word, "formula": formula}


def _advice(board: Board) -> dict[int, Json]:
    return {
        cell: {
            "value": str(move_value(board, cell)),
            "length": players.move_distance(board, cell),
            "merit": players.merit(board, cell),
            "easy": cell in players.easy(board),
            "medium": cell in players.medium(board),
        }
        for cell in board.empty_cells
    }
