"""Game trees that are written out as nested JSON lists, and what a search sees of them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from string import ascii_uppercase
from typing import BinaryIO, NamedTuple

from tttchip.solver.errors import GameError
from tttchip.solver.search.alphabeta import alphabeta
from tttchip.solver.search.minimax import minimax
from tttchip.solver.search.sss import sss

ALGORITHMS = ("minimax", "alphabeta", "sss")
MAX_BYTES = 1 << 20
MAX_LEAVES = 5_000
MAX_DEPTH = 50
_TOO_DEEP = f"the tree is nested more than {MAX_DEPTH} levels deep"


@dataclass(frozen=True, eq=False)
class Node:
    """Either an inner node, with children, or a leaf, with a name and a number."""

    maximizes: bool
    children: tuple["Node", ...] = ()
    name: str = ""
    number: float = 0

    def leaves(self) -> list["Node"]:
        return [leaf for child in self.children for leaf in child.leaves()] or [self]


def read_tree(file: BinaryIO) -> Node:
    """The tree in a JSON file."""
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise GameError(f"the tree's file is larger than {MAX_BYTES:,} bytes")
    try:
        nested = json.loads(data)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise GameError(f"the tree is not JSON: {error.msg} at {place}") from None
    except UnicodeDecodeError:
        raise GameError("the tree's file is not text in UTF-8 or UTF-16") from None
    except ValueError:
        raise GameError("a number in the tree has too many digits") from None
    except RecursionError:
        raise GameError(_TOO_DEEP) from None
    return make_tree(nested)


def make_tree(nested: object) -> Node:
    """The root maximizes, levels alternate, and leaves are named A, B, C... from the left."""
    names = map(_leaf_name, range(MAX_LEAVES))

    def node(item: object, path: tuple[int, ...]) -> Node:
        maximizes = len(path) % 2 == 0
        if len(path) > MAX_DEPTH:
            raise GameError(_TOO_DEEP)
        if isinstance(item, list) and item:
            return Node(maximizes, tuple(node(sub, (*path, i)) for i, sub in enumerate(item)))
        if isinstance(item, bool) or not isinstance(item, int | float) or not -inf < item < inf:
            place = "tree" + "".join(f"[{index}]" for index in path)
            shown = "an object" if isinstance(item, dict) else f"{json.dumps(item):.30}"
            raise GameError(f"{place} is {shown}, not a finite number or a list with entries")
        if not (name := next(names, "")):
            raise GameError(f"the tree has more than {MAX_LEAVES:,} leaves")
        return Node(maximizes, name=name, number=item)

    return node(nested, ())


def _leaf_name(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_leaf_name(rounds - 1) if rounds else "") + ascii_uppercase[letter]


@dataclass
class TreeGame:
    """A tree as a `Game` that notes the leaves that it is asked about. Moves count from 1."""

    root: Node
    evaluated: list[str] = field(default_factory=list)

    def moves(self, node: Node) -> Sequence[int]:
        return range(1, len(node.children) + 1)

    def result(self, node: Node, move: int) -> Node:
        return node.children[move - 1]

    def max_to_move(self, node: Node) -> bool:
        return node.maximizes

    def utility(self, node: Node) -> float:
        self.evaluated.append(node.name)
        return node.number


class Trace(NamedTuple):
    """A search's result, and names of leaves in the order in which it met them."""

    value: float
    moves: tuple[int, ...]
    evaluated: list[str]
    skipped: list[str]
    purged: list[str]


def search_tree(root: Node, algorithm: str) -> Trace:
    """Run one of `ALGORITHMS`."""
    game = TreeGame(root)
    purged: list[Node] = []
    match algorithm:
        case "minimax":
            decision = minimax(game)
        case "alphabeta":
            decision = alphabeta(game)
        case "sss":
            decision = sss(game, on_purge=purged.append)
        case _:
            raise GameError(f"no algorithm {algorithm!r}: choose from {', '.join(ALGORITHMS)}")
    seen = set(game.evaluated)
    skipped = [leaf.name for leaf in root.leaves() if leaf.name not in seen]
    purged_leaves = [node.name for node in purged if not node.children]
    return Trace(decision.value, decision.moves, game.evaluated, skipped, purged_leaves)


def draw_tree(root: Node, evaluated: Sequence[str]) -> str:
    """One node a line, with the value or bound that follows from the evaluated leaves alone."""
    seen = set(evaluated)

    def draw(node: Node) -> tuple[float, float, list[str]]:
        if not node.children:
            if node.name in seen:
                return node.number, node.number, [f"{node.name} = {node.number}"]
            return -inf, inf, [f"{node.name} ({node.number}) never looked at"]
        lows, highs, drawings = zip(*map(draw, node.children), strict=True)
        pick = max if node.maximizes else min
        low, high = pick(lows), pick(highs)
        return low, high, [f"{pick.__name__} {_bounds(low, high)}", *_branches(drawings)]

    return "\n".join(draw(root)[2])


def _bounds(low: float, high: float) -> str:
    if low == high:
        return f"= {low}"
    known = [f">= {low}"] * (low > -inf) + [f"<= {high}"] * (high < inf)
    return " and ".join(known) or "unknown"


def _branches(drawings: Sequence[list[str]]) -> Iterator[str]:
    for count, (head, *rest) in enumerate(drawings, 1):
        fork, stem = ("`-- ", "    ") if count == len(drawings) else ("|-- ", "|   ")
        yield fork + head
        yield from (stem + line for line in rest)
