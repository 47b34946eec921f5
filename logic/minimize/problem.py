"""What to minimize, and which of two circuits is the better answer."""

from dataclasses import dataclass

from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats.limits import MAX_PORTS, MAX_ROWS, check_limit
from tttchip.logic.specification import Specification

MAX_GATES = 50_000
MAX_TABLE_BITS = 1 << 33  # gates times rows: 1 GiB, and at most as much again for flipped tables


@dataclass(frozen=True)
class Problem:
    """Meet `spec` with few gates, and none more than `max_depth` gates from the inputs.

    `start` is a circuit that meets the specification. Unless `start_only` is set, it has to
    compete with starts that are built from the specification.
    """

    spec: Specification
    max_depth: int | None = None
    start: Circuit | None = None
    start_only: bool = False

    def __post_init__(self) -> None:
        check_limit(len(self.spec.inputs), MAX_PORTS, "inputs")
        check_limit(len(self.spec.outputs), MAX_PORTS, "outputs")
        check_limit(self.rows, MAX_ROWS, "rows")
        if self.start:
            check_limit(self.start.size, self.max_gates, f"gates for {self.rows:,} rows")
            if wrong := self.spec.wrong_cases(self.start).bit_count():
                raise CircuitError(f"the starting circuit is wrong in {wrong:,} of the cases")

    @property
    def rows(self) -> int:
        return self.spec.cases * len(self.spec.views)

    @property
    def max_gates(self) -> int:
        """The largest circuit that the annealer will hold."""
        return min(MAX_GATES, MAX_TABLE_BITS // max(1, self.rows))

    def lateness(self, circuit: Circuit) -> int:
        """By how many levels a circuit misses the depth limit."""
        return 0 if self.max_depth is None else max(0, circuit.depth - self.max_depth)

    def rank(self, circuit: Circuit) -> tuple[int, int, int]:
        """Less is better: first keep the limit, then be small, then be shallow."""
        return self.lateness(circuit), circuit.size, circuit.depth

    def verified(self, circuit: Circuit) -> Circuit:
        """The circuit, once the plain evaluator has checked it on every case."""
        if self.spec.wrong_cases(circuit):
            raise AssertionError("the minimizer made a wrong circuit; please report this")
        return circuit
