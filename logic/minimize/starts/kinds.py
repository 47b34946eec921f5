"""Correct but large circuits to start from. Which kind suits a function is left to the race."""

import math
import random
from collections.abc import Callable
from functools import partial

from tttchip.logic.core.builder import tidy
from tttchip.logic.core.network import Circuit, Network
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.starts.cubes import cube_cover
from tttchip.logic.minimize.starts.decomposition import decomposition
from tttchip.logic.minimize.starts.diagram import decision_diagram
from tttchip.logic.minimize.starts.fields import inversion_in
from tttchip.logic.minimize.starts.operators import operator_start
from tttchip.logic.minimize.starts.polynomial import normal_form
from tttchip.logic.minimize.starts.rows import AbandonedError, Rows
from tttchip.logic.minimize.starts.sums import weighted_sum
from tttchip.logic.minimize.starts.tower import tower_start
from tttchip.logic.minimize.starts.tree import decision_tree

GIVEN, DIAGRAM, TREE, CUBES = "given", "diagram", "tree", "cubes"
DECOMPOSITION, POLYNOMIAL = "decomposition", "polynomial"
OPERATOR, WEIGHTED_SUM, TOWER = "operator", "weighted sum", "tower"
BUILT = OPERATOR, DIAGRAM, WEIGHTED_SUM, DECOMPOSITION, TREE  # tried for any function
TOWERS = 12  # their bases differ by some gates, which no walk makes up


def start_kinds(problem: Problem) -> list[str]:
    """The kinds of start that are worth a try, the likeliest first."""
    if problem.squeeze_only:
        return [GIVEN]
    kinds = [GIVEN] if problem.start else []
    if not (problem.start and problem.start_only):
        kinds += [*[TOWER] * TOWERS, *BUILT] if inversion_in(problem.spec) else BUILT
    if problem.deadlines and (not problem.start or problem.lateness(problem.start)):
        kinds.append(CUBES)
    if problem.max_and_depth is not None and (not problem.start or problem.lateness(problem.start)):
        kinds += [kind for kind in (POLYNOMIAL, CUBES) if kind not in kinds]
    return kinds


def make_start(
    problem: Problem,
    kind: str,
    seed: int,
    max_gates: int,
    effort: int,
    time_is_up: Callable[[], bool] = lambda: False,
    max_moves: float = math.inf,
) -> Network | None:
    """A start of one kind, or None if it would have more than `max_gates` gates or takes too long.

    `effort` is about how many gates may be built and thrown away to find a better one.
    """
    if kind == GIVEN:
        return problem.start and express(tidy(problem.start), problem.basis, problem.deadlines)
    builders: dict[str, Callable[[Rows, random.Random], Circuit]] = {
        OPERATOR: lambda rows, _: operator_start(rows),
        WEIGHTED_SUM: weighted_sum,
        TOWER: partial(tower_start, effort=effort),
        DIAGRAM: partial(decision_diagram, effort=effort),
        DECOMPOSITION: decomposition,
        TREE: decision_tree,
        CUBES: cube_cover,
        POLYNOMIAL: normal_form,
    }
    rows = Rows(problem.spec, max_gates, time_is_up, max_moves)
    try:
        built = builders[kind](rows, random.Random(seed))
    except AbandonedError:
        return None
    return express(built, problem.basis, problem.deadlines)
