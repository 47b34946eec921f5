"""Features of a board that the minimizer's starting circuits may ask about."""

from functools import cache

from tttchip.hdl.records.specs import BOARD_INPUTS
from tttchip.logic.builder import FALSE, Builder
from tttchip.logic.circuit import Circuit
from tttchip.solver.board import CELLS, LINES


def _at_least_two(builder: Builder, literals: list[int]) -> int:
    one = two = FALSE
    for literal in literals:
        one, two = builder.or_(one, literal), builder.or_(two, builder.and_(one, literal))
    return two


@cache
def board_features() -> Circuit:
    """For each side and cell: it wins, threatens or forks. For each side: some cell does."""
    builder = Builder(BOARD_INPUTS)
    x = dict(zip(CELLS, builder.inputs[:9], strict=True))
    o = dict(zip(CELLS, builder.inputs[9:], strict=True))
    empty = {cell: builder.or_(x[cell], o[cell]) ^ 1 for cell in CELLS}
    features = {f"empty{cell}": empty[cell] for cell in CELLS}
    for side, mine in (("x", x), ("o", o)):
        wins, threatens, forks = {}, {}, {}
        for cell in CELLS:
            pairs = [[other for other in line if other != cell] for line in LINES if cell in line]
            full = [builder.and_(mine[a], mine[b]) for a, b in pairs]
            half = [
                builder.or_(builder.and_(mine[a], empty[b]), builder.and_(empty[a], mine[b]))
                for a, b in pairs
            ]
            wins[cell] = builder.and_(empty[cell], builder.or_(*full))
            threatens[cell] = builder.and_(empty[cell], builder.or_(*half))
            forks[cell] = builder.and_(empty[cell], _at_least_two(builder, half))
        for name, cells in (("wins", wins), ("threatens", threatens), ("forks", forks)):
            features |= {f"{side}_{name}{cell}": literal for cell, literal in cells.items()}
            features[f"{side}_{name}"] = builder.or_(*cells.values())
        features[f"{side}_wins_twice"] = _at_least_two(builder, list(wins.values()))
    return builder.build(features)
