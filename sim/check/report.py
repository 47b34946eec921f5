"""A verdict as text for people and as data for programs."""

import textwrap
from typing import Any

from tttchip.flow.report import BUDGET
from tttchip.hdl.records import load_record
from tttchip.logic.circuit import Circuit
from tttchip.sim.check.games import Defeat, Seat
from tttchip.sim.check.interface import Kind
from tttchip.sim.check.mistakes import Mistake, narrate
from tttchip.sim.check.verdict import Verdict
from tttchip.solver.board import Board, cells_of
from tttchip.solver.notation import draw_board, side_by_side
from tttchip.solver.oracle import good_moves, value

_WIDTH = 96


def as_data(verdict: Verdict, examples: int = 1) -> dict[str, Any]:
    """`examples` is the most boards to give for each kind of fault."""
    circuit, record, faults = verdict.design.circuit, _record(verdict), verdict.by_fault()
    return {
        "design": verdict.design.name,
        "kind": verdict.interface.kind.value,
        "ports": verdict.interface.description,
        "boards": len(verdict.answers),
        "wrong": len(verdict.mistakes),
        "bad_move": verdict.bad_moves,
        "left_out": verdict.omissions,
        "gates": circuit.size,
        "depth": circuit.depth,
        "unit": verdict.design.unit,
        "budget": BUDGET,
        "record": {"gates": record.size, "depth": record.depth},
        "faults": {fault.name.lower(): len(mistakes) for fault, mistakes in faults.items()},
        "counterexamples": [
            _mistake_data(mistake)
            for mistakes in faults.values()
            for mistake in mistakes[:examples]
        ],
        "beatable": any(seat.shortest_defeat for seat in verdict.seats),
        **{_turn(seat): _seat_data(verdict, seat) for seat in verdict.seats},
    }


def _mistake_data(mistake: Mistake) -> dict[str, Any]:
    return {
        "fault": mistake.fault.name.lower(),
        "board": str(mistake.board),
        "value": str(value(mistake.board)),
        "offered": cells_of(mistake.offered),
        "good": cells_of(good_moves(mistake.board)),
        "cell": mistake.cell,
        "why": " ".join(mistake.explanation()),
    }


def _seat_data(verdict: Verdict, seat: Seat) -> dict[str, Any]:
    defeat = seat.shortest_defeat
    game = defeat and {"moves": defeat.moves, "board": str(defeat.board), "forfeit": defeat.forfeit}
    return {"boards": len(seat.boards), "wrong": verdict.wrong_in_play(seat), "defeat": game}


def as_text(verdict: Verdict, examples: int = 1) -> str:
    """The details come first, so that the summary is what stays on the screen."""
    sections = [f"{verdict.design.name}: {verdict.interface.description}"]
    for fault, mistakes in verdict.by_fault().items():
        sections.append(f"On {_boards(len(mistakes))} it {fault.value}.")
        sections += map(_mistake_text, mistakes[:examples])
    for seat in verdict.seats:
        if seat.shortest_defeat:
            sections += _defeat_text(verdict, seat, seat.shortest_defeat)
    return "\n\n".join([*sections, "\n".join(_summary(verdict))])


def _mistake_text(mistake: Mistake) -> str:
    board = mistake.board
    drawing = side_by_side(
        {
            "offered": draw_board(board, mistake.offered),
            "good": draw_board(board, good_moves(board)),
        }
    )
    sentences = [f"{board}, X to move.", *mistake.explanation()]
    return textwrap.indent("\n".join([drawing, *map(_wrapped, sentences)]), "    ")


def _defeat_text(verdict: Verdict, seat: Seat, defeat: Defeat) -> list[str]:
    game = narrate(Board(), defeat.moves, "XO" if seat.goes_first else "OX")
    offered = 0
    if defeat.forfeit:
        offered = verdict.answers[defeat.board]
        game = f"{game}, and then " * bool(game) + "X does not name a legal move"
    choosing = "" if verdict.interface.kind.gives_one_move else ", taking any move that it offers,"
    return [
        f"Playing {_turn(seat)} as X{choosing} it can be beaten. The shortest game:",
        textwrap.indent(f"{draw_board(defeat.board, offered)}\n{_wrapped(game)}.", "    "),
    ]


def _summary(verdict: Verdict) -> list[str]:
    circuit, record = verdict.design.circuit, _record(verdict)
    if verdict.interface.kind is Kind.CHIP:
        within = "within" if circuit.size < BUDGET else "over"
        beside = f"{within} the budget of fewer than {BUDGET:,}; our record chip has"
    else:
        beside = f"the budget of {BUDGET:,} is for one chip of eight; our record for all moves is"
    lines = [
        f"Size: {circuit.size:,} {verdict.design.unit}, depth {circuit.depth}, inversions free",
        f"      ({beside} {record.size:,}, depth {record.depth})",
    ]
    for seat in verdict.seats:
        fate = "can be beaten" if seat.shortest_defeat else "never loses"
        reach = f"wrong on {verdict.wrong_in_play(seat):,} of the {_boards(len(seat.boards))}"
        lines.append(f"Playing {_turn(seat)}: {fate}; {reach} that it can reach")
    if not verdict.mistakes:
        return [*lines, f"Right on all {len(verdict.answers):,} playable boards."]
    single = all(offered.bit_count() == 1 for offered in verdict.answers.values())
    if single and verdict.interface.kind is Kind.WHOLE:
        lines.append("It always offers exactly one move: to judge it as such, use --one-hot.")
    return [
        *lines,
        f"Wrong on {len(verdict.mistakes):,} of {len(verdict.answers):,} playable boards: "
        f"{verdict.bad_moves:,} with a bad move, {verdict.omissions:,} with good moves left out.",
    ]


def _record(verdict: Verdict) -> Circuit:
    return load_record("small" if verdict.interface.kind is Kind.CHIP else "flat")


def _turn(seat: Seat) -> str:
    return "first" if seat.goes_first else "second"


def _boards(count: int) -> str:
    return f"{count:,} board{'s' * (count != 1)}"


def _wrapped(sentence: str) -> str:
    return textwrap.fill(sentence, _WIDTH, subsequent_indent="  ")
