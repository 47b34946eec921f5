"""The logic of a design as a problem for the search by windows."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass, field

from tttchip.flow.shrink.cut import Cut
from tttchip.flow.shrink.design import MappedDesign, function_of
from tttchip.flow.shrink.enables import dont_cares_of
from tttchip.flow.shrink.resets import reset_rows
from tttchip.flow.shrink.starts import as_prime_gates, by_recipes, repaired
from tttchip.flow.shrink.staying import free_logic, with_companions
from tttchip.flow.shrink.targets.target import Target
from tttchip.flow.shrink.timing import ANY_DELAY, DesignTiming
from tttchip.logic.core.network import Network
from tttchip.logic.mapping.adders import with_adders
from tttchip.logic.mapping.decoders import with_decoders
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.search import consider
from tttchip.logic.minimize.storage.checkpoint import Search
from tttchip.logic.minimize.strategy import Generation
from tttchip.logic.minimize.windows.part import MOVES_PER_SECOND
from tttchip.logic.minimize.windows.paths import Times
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.minimize.windows.schedule import Windows
from tttchip.logic.minimize.windows.surroundings import Surroundings
from tttchip.logic.minimize.windows.unknowns import Unknowns

# Recipes are worth their time in a budget of so many seconds, and one more for so many cells.
RECIPE_SECONDS, RECIPE_CELLS = 8, 50
MAX_CELLS_FOR_ADDERS = 2000
MAX_LATENESS = 0.2  # of a start, as a share of the design's delay
PATIENCE = 0.25  # the share of the budget that a late start gets, to become punctual
_TRIES = 4  # at keeping only those unusual cells that are needed


@dataclass(frozen=True, kw_only=True)
class LogicProblem(WideProblem):
    """Equal `source` where it matters, keep the paths `around` it on time, and know its `rows`."""

    target: Target = field(repr=False)
    around: Surroundings = field(repr=False)
    rows: Unknowns = field(repr=False)
    delay: float  # of the design as it was
    is_any_delay: bool

    @property
    def surroundings(self) -> Surroundings:
        return self.around

    @property
    def unknowns(self) -> Unknowns:
        return self.rows

    def lateness(self, circuit: Network) -> float:
        """A circuit that loses a reset is worse than any that is only late."""
        if self.rows.lost(circuit).any():
            return math.inf
        return round(self.around.lateness(circuit), 6)

    def digest(self, max_depth: int | None = None) -> str:
        limits = self.around.ends.round(6).tobytes()
        return hashlib.sha256(super().digest().encode() + limits).hexdigest()

    def mapped(self, circuit: Network) -> Network:
        """A cell's model may lose a reset that its gates kept."""
        cells = super().mapped(circuit)
        safe = repaired(cells, express(self.source, self.basis), self)
        return safe if self.is_answer(safe) else cells

    def strategy(self) -> Windows:
        return _FromSeveralStarts(self)


class _FromSeveralStarts(Windows):
    """The design's own logic is the first answer, but the search may set out from other logic."""

    def __init__(self, problem: LogicProblem) -> None:
        super().__init__(problem)
        self._logic = problem

    def first_circuit(self, seed: int, time_is_up: Callable[[], bool]) -> Network:
        problem = self._logic
        own = express(problem.source, problem.basis)
        problem.record_steps(problem.source, own)
        return own

    def generation(self, search: Search, jobs: int) -> Generation:
        problem, own = self._logic, search.best
        assert own
        seconds = search.seconds if search.steps is None else search.steps / MOVES_PER_SECOND
        if search.generation == 0:
            has_time = (seconds or 0) > RECIPE_SECONDS + own.size / RECIPE_CELLS
            search.pool = self._other_start(own, has_time)
            if has_time and problem.basis.parts and problem.is_any_delay:
                start = search.pool[0] if search.pool else own
                consider(problem, search, start)  # to go back to, if the gates map no better
                search.pool = [as_prime_gates(start)]
                problem.record_steps(start, search.pool[0])
        elif search.progress > PATIENCE and any(map(problem.lateness, search.pool)):
            search.pool = []
        return super().generation(search, jobs)

    def _other_start(self, own: Network, has_time: bool) -> list[Network]:
        problem = self._logic
        decoded = with_decoders(own)
        problem.record_steps(own, decoded)
        others = [decoded, *(by_recipes(decoded, problem.target) if has_time else ())]
        if has_time and own.size <= MAX_CELLS_FOR_ADDERS:
            others.append(with_adders(min(others, key=problem.cost)))
        starts = [repaired(other, own, problem) for other in others]
        for start in sorted(starts, key=problem.cost):
            if problem.cost(start) >= problem.cost(own):
                break
            slacks = problem.around.slack(start)
            is_near = slacks and slacks[1].min(initial=0) >= -MAX_LATENESS * problem.delay
            if is_near and not problem.rows.lost(start).any():
                return [start] if problem.is_answer(start) else []
        return []


def pose(
    design: MappedDesign, timing: DesignTiming, max_delay: float | None
) -> tuple[Cut, LogicProblem]:
    limits = timing.limits(max_delay)
    cut = _timely_cut(design, timing, limits, max_delay is None or max_delay >= timing.delay)
    dont_cares, target = dont_cares_of(cut), design.target
    around, rows = timing.around(cut, limits), reset_rows(cut, dont_cares)
    return cut, LogicProblem(
        cut.logic,
        dont_cares,
        basis=target.library,
        target=target,
        around=around,
        rows=rows,
        delay=timing.delay,
        is_any_delay=max_delay is not None and max_delay >= ANY_DELAY,
    )


def _timely_cut(design: MappedDesign, timing: DesignTiming, limits: Times, is_on_time: bool) -> Cut:
    """The search has no wide tables, buffers or stronger cells. Those stay that speed needs."""
    free = free_logic(design)
    unusual = {name for name in free if _is_unusual(design, name)}
    for attempt in range(_TRIES + 1):
        cut = _cut_in_library(design, free)
        free = set(cut.free)
        if not (unusual := unusual & free) or not is_on_time:
            break
        slacks = timing.around(cut, limits).slack(cut.logic)
        if not slacks or slacks[1].min(initial=0) >= 0:
            break
        late = {
            name
            for name in unusual
            for _, net in design.pins(name, "output")
            if slacks[0][cut.literals[net] >> 1] < 0
        }
        free = free - with_companions(design, late if late and attempt < _TRIES - 1 else unusual)
    return cut


def _cut_in_library(design: MappedDesign, free: set[str]) -> Cut:
    """A cell stays if the search has none for its function."""
    cut, library = Cut(design, free), design.target.library
    cells = enumerate(cut.logic.cells, cut.logic.first_gate)
    lacking = {
        2 * n for n, (table, pins) in cells if library.match(table, len(pins)).cost == math.inf
    }
    if not lacking:
        return cut
    drivers = (design.driver(net) for net, literal in cut.literals.items() if literal in lacking)
    return _cut_in_library(design, free - {pin.cell for pin in drivers if pin})


def _is_unusual(design: MappedDesign, name: str) -> bool:
    """Whether the search would build the same function in another way."""
    library, part = design.target.library, design.kinds[name].part
    if library.lut_inputs:
        return design.cells[name].type in design.target.dedicated_pins
    table, pins = function_of(part, part.outputs[0])
    return len(part.outputs) > 1 or library.match(table, len(pins)).name != part.name
