"""What to minimize, and which of two circuits is the better answer."""

import hashlib
import json
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from tttchip.logic.core.affine import and_depth
from tttchip.logic.core.cover import TwoLevels
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.library import GATES, Library
from tttchip.logic.core.limits import MAX_PORTS, MAX_ROWS, check_limit
from tttchip.logic.core.network import Network
from tttchip.logic.core.specification import Specification
from tttchip.logic.core.timing import delay
from tttchip.logic.formats.source import Source
from tttchip.logic.mapping.deadlines import Deadlines

if TYPE_CHECKING:
    from tttchip.logic.minimize.strategy import Strategy

MAX_ANNEALED_GATES = 50_000
MAX_ANNEALED_BITS = 1 << 33  # gates times rows: 1 GiB, and as much again for flipped tables


@dataclass(frozen=True, kw_only=True)
class Objective(ABC):
    """Cheap cells of `basis`, none more than `max_depth` cells or `max_delay` ns from the inputs.

    Each kind of problem adds what makes a circuit right, and how to search for one. `start` is a
    right circuit of any cells. Unless `start_only` is set, it may have to compete with others.
    """

    max_depth: int | None = None
    max_delay: float | None = None
    max_and_depth: int | None = None  # on the cells along a path that are not XORs or inverters
    start: Network | None = None
    start_only: bool = False
    squeeze_only: bool = False  # nor does a shallow one compete with a `start` that is late
    basis: Library = GATES

    def __post_init__(self) -> None:
        if self.max_and_depth is not None and not self.basis.has_only_gates:
            raise CircuitError(f"--max-and-depth is for two-input gates, and not for {self.basis}")
        if self.max_delay is None:
            return
        if not self.basis.is_timed:
            raise CircuitError(
                f"the cells of {self.basis} have no delays; give --max-depth instead"
            )
        if self.max_depth is not None:
            raise CircuitError("give --max-delay or --max-depth, not both")
        if not 0 <= self.max_delay < math.inf:
            raise CircuitError(f"--max-delay must be a time in ns, not {self.max_delay}")

    @property
    @abstractmethod
    def function(self) -> Specification | Network:
        """What an answer has to agree with, and whose ports it has."""

    @abstractmethod
    def is_answer(self, circuit: Network) -> bool | None:
        """Whether a circuit with the problem's ports is right, or None if that is too hard."""

    @abstractmethod
    def digest(self, max_depth: int | None = None) -> str:
        """Tells one function from another; with `max_depth`, one depth limit too."""

    @abstractmethod
    def strategy(self) -> "Strategy":
        """Only this loads the compiled kernels."""

    @property
    def given(self) -> Network | None:
        """A circuit that is known to be right, if there is one."""
        return self.start or (self.function if isinstance(self.function, Network) else None)

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.function.inputs

    @property
    def outputs(self) -> tuple[str, ...]:
        return self.function.output_names

    @property
    def table(self) -> Specification | None:
        """Every case that matters, where they can be listed."""
        return None

    @property
    def deadlines(self) -> Deadlines | None:
        """The limit, as the mapper and the annealer take it. Of two, only ranks keep the other."""
        if self.max_delay is not None:
            return Deadlines([self.max_delay] * len(self.outputs), cell_delay=None)
        limit, only_ands = self.max_depth, self.max_depth is None
        limit = self.max_and_depth if only_ands else limit
        return (
            None if limit is None else Deadlines([limit] * len(self.outputs), only_ands=only_ands)
        )

    def record_steps(self, before: Network, after: Network) -> None:
        """For the code that has proved each step from a right circuit to another."""
        return

    def proof_digest(self, circuit: Network) -> str | None:
        """To be saved beside an answer that would be hard to prove again."""
        return None

    def accept_proof(self, circuit: Network, digest: str | None) -> bool:
        """Take a saved circuit as proved by its digest. False if it needs one, and has another."""
        return True

    def verified(self, circuit: Network) -> Network:
        """The circuit with the declared ports, once it is known to be right and in the basis."""
        if not self.is_answer(circuit):
            raise AssertionError("the minimizer made a wrong circuit; please report this")
        if self.cost(circuit) == math.inf:
            raise AssertionError(f"the minimizer left the basis {self.basis}; please report this")
        if circuit.library != self.basis and (self.basis.parts or circuit.library.parts):
            circuit = replace(circuit, library=self.basis)  # whose parts a file will name
        interface = self.function.interface
        return circuit if circuit.interface == interface else replace(circuit, interface=interface)

    def cost(self, circuit: Network) -> float:
        """Infinite for a circuit that is not in the basis."""
        return self.basis.cost(circuit)

    @property
    def is_timed(self) -> bool:
        """Whether speed is a matter of delay, and not of depth."""
        return self.basis.is_timed and self.max_depth is None

    @property
    def max_latency(self) -> float | None:
        return self.max_delay if self.is_timed else self.max_depth

    def latency(self, circuit: Network) -> float:
        """Its delay, rounded up to a picosecond, if the problem `is_timed`, and else its depth."""
        if not self.is_timed:
            return circuit.depth
        if not self.basis.has_parts_for(circuit):
            return math.inf
        return math.ceil(round(1000 * delay(circuit, self.basis), 3)) / 1000

    def within(self, latency: float | None) -> Self:
        """With another limit on the latency."""
        if self.is_timed:
            return replace(self, max_delay=latency)
        return replace(self, max_depth=None if latency is None else int(latency))

    def lateness(self, circuit: Network) -> float:
        """By how many levels or ns a circuit misses the limits."""
        late = 0 if self.max_latency is None else max(0, self.latency(circuit) - self.max_latency)
        if self.max_and_depth is not None:
            late += max(0, and_depth(circuit) - self.max_and_depth)
        return late

    def price(self, circuit: Network) -> tuple[float, ...]:
        return self.cost(circuit), *self.basis.tie_break(circuit)

    def rank(self, circuit: Network) -> tuple[float, ...]:
        """Less is better: first keep the limit, then be cheap, then be quick."""
        return self.lateness(circuit), *self.price(circuit), self.latency(circuit)


@dataclass(frozen=True)
class Problem(Objective):
    """Meet `spec`, which the plain evaluator checks on every case."""

    spec: Specification

    def __post_init__(self) -> None:
        if not (isinstance(self.spec, Specification) and isinstance(self.basis, Library)):
            cause = "a Problem takes a Specification, and a basis from parse_basis"
            raise CircuitError(f"{cause}; minimize itself takes paths, equations and names")
        super().__post_init__()
        check_limit(len(self.spec.inputs), MAX_PORTS, "inputs")
        check_limit(len(self.spec.outputs), MAX_PORTS, "outputs")
        check_limit(self.rows, MAX_ROWS, "rows")
        if self.start:
            check_limit(self.start.size, self.max_gates, f"gates for {self.rows:,} rows")
            if wrong := self.spec.wrong_cases(self.start):
                count = f"{wrong.bit_count():,} of the cases"
                example = _describe_case(self.spec, self.start, (wrong & -wrong).bit_length() - 1)
                raise CircuitError(f"the starting circuit is wrong in {count}: {example}")

    @property
    def function(self) -> Specification:
        return self.spec

    @property
    def table(self) -> Specification:
        return self.spec

    @property
    def rows(self) -> int:
        return self.spec.cases * len(self.spec.views)

    @property
    def max_gates(self) -> int:
        """The largest circuit that the annealer will hold."""
        return min(MAX_ANNEALED_GATES, MAX_ANNEALED_BITS // max(1, self.rows))

    def is_answer(self, circuit: Network) -> bool | None:
        too_large = circuit.size * self.rows > 4 * MAX_ANNEALED_BITS
        return None if too_large else not self.spec.wrong_cases(circuit)

    def digest(self, max_depth: int | None = None) -> str:
        spec = self.spec
        masks = [mask for group in spec.groups for mask in (group.ones, group.zeros)]
        columns = [hex(column) for view in (*spec.views, masks) for column in view]
        facts = [spec.inputs, spec.outputs, [g.members for g in spec.groups], columns, max_depth]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()

    def strategy(self) -> "Strategy":
        if isinstance(self.basis, TwoLevels):
            from tttchip.logic.minimize.covers.problem import CoverProblem

            source = Source(self.start, self.spec)
            return CoverProblem(
                source=source, basis=self.basis, max_depth=self.max_depth
            ).strategy()
        from tttchip.logic.minimize.linear.strategy import with_linear_move
        from tttchip.logic.minimize.schedule.generation import Race

        return with_linear_move(self, Race(self))


def _describe_case(spec: Specification, circuit: Network, case: int) -> str:
    """The inputs of a case that the circuit gets wrong, and what goes wrong there."""
    group, value = next(
        (group, actual >> case & 1)
        for group, actual in zip(spec.groups, spec.group_values(circuit), strict=True)
        if (group.ones & ~actual | group.zeros & actual) >> case & 1
    )
    view = spec.views[group.members[0][0] if group.members else 0]
    row = zip(spec.inputs, view, strict=True)
    inputs = " ".join(f"{name}={column >> case & 1}" for name, column in row)
    outputs = " or ".join(dict.fromkeys(spec.outputs[output] for _, output in group.members))
    copies = " over all copies" if len(group.members) > 1 else ""
    return f"with {inputs}, {outputs} is {value}{copies} and must be {1 - value}"
