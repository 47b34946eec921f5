"""What a circuit offers on every playable board."""

from collections.abc import Sequence

from tttchip.logic.circuit import Circuit, transpose
from tttchip.sim.check.interface import Interface, Kind
from tttchip.solver.board import CELLS, Board, mask_of, playable_boards
from tttchip.solver.symmetry import CHIP_OUTPUTS, WIRINGS

# For each playable board, the mask of the cells offered.
Answers = dict[Board, int]


def answers_of(circuit: Circuit, interface: Interface) -> Answers:
    """A chip answers through the eight wirings. A number that is no cell's offers nothing."""
    boards = playable_boards()
    words = dict(zip(boards, _output_words(circuit, interface, boards), strict=True))
    if interface.kind is Kind.CHIP:
        return {board: _through_wirings(words, board) for board in boards}
    order = interface.output_order
    if interface.kind is Kind.NUMBER:
        masks = {number: mask_of([cell]) for number, cell in enumerate(order, interface.first)}
        return {board: masks.get(word, 0) for board, word in words.items()}
    return {
        board: mask_of(cell for bit, cell in enumerate(order) if word >> bit & 1)
        for board, word in words.items()
    }


def _through_wirings(words: dict[Board, int], board: Board) -> int:
    # Every image of a playable board is playable, so the chip has already seen it.
    said = ((wiring, words[wiring.view(board)]) for wiring in WIRINGS)
    return mask_of(
        wiring.target(output)
        for wiring, word in said
        for bit, output in enumerate(CHIP_OUTPUTS)
        if word >> bit & 1
    )


def _output_words(circuit: Circuit, interface: Interface, boards: Sequence[Board]) -> list[int]:
    everywhere = (1 << len(boards)) - 1
    columns = {name: everywhere * value for name, value in interface.ties.items()}
    movers, opponents = (transpose(marks, len(CELLS)) for marks in zip(*boards, strict=True))
    for cell, mover, opponent in zip(CELLS, movers, opponents, strict=True):
        holds = (everywhere ^ mover ^ opponent, mover, opponent)
        for bit, name in enumerate(interface.cells[cell]):
            pairs = zip(holds, interface.codes, strict=True)
            columns[name] = sum(column for column, code in pairs if code >> bit & 1)
    values = circuit.evaluate([columns.get(name, 0) for name in circuit.inputs], len(boards))
    named = dict(zip(circuit.output_names, values, strict=True))
    return transpose([named[name] for name in interface.outputs], len(boards))
