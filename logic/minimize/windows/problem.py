"""A circuit with no table to check it against, and the record of what is proved equal to it."""

import hashlib
import json
import random
import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tttchip.logic.core import limits
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.library import ANY_CELLS, GATES, MAX_CELL_INPUTS
from tttchip.logic.core.network import Circuit, Network
from tttchip.logic.formats.source import Source
from tttchip.logic.formats.tables.whole import specification_of
from tttchip.logic.mapping.mapper import map_cells
from tttchip.logic.minimize.problem import (
    MAX_ANNEALED_BITS,
    MAX_ANNEALED_GATES,
    Objective,
    Problem,
)
from tttchip.logic.minimize.starts.kinds import DIAGRAM, make_start
from tttchip.logic.minimize.windows.dont_cares import over_inputs
from tttchip.logic.minimize.windows.proof import require
from tttchip.logic.sat.equivalence import Difference, compare

if TYPE_CHECKING:
    from tttchip.logic.minimize.strategy import Strategy
    from tttchip.logic.minimize.windows.surroundings import Surroundings
    from tttchip.logic.minimize.windows.unknowns import Unknowns

PROOF_SECONDS = 60  # for a circuit from elsewhere, which has to be proved as a whole
MAX_WHOLE_GATES = 500  # beyond these, windows do better than annealing the same circuit whole
RIVAL_FACTOR = 4  # a start from the table that is so much larger may still end smaller
_SPOT_CHECK_ROWS = 256


def suits_windows(circuit: Network) -> bool:
    """Whether a circuit has to be minimized by windows, or is likely to end smaller that way."""
    inputs = len(circuit.inputs)
    if not limits.fits_whole_table(inputs, len(circuit.outputs)):
        return True
    if circuit.size > min(MAX_ANNEALED_GATES, MAX_ANNEALED_BITS >> inputs):
        return True
    if circuit.size <= MAX_WHOLE_GATES:
        return False
    whole = Problem(specification_of(circuit.as_gates()))
    return make_start(whole, DIAGRAM, 0, RIVAL_FACTOR * circuit.size, 0) is None


def _digest(circuit: Network, *facts: object) -> str:
    """Checkpoints and results store these, so their layout stays as it is."""
    widest = GATES if circuit.library.free_inversion else ANY_CELLS
    facts = circuit.inputs, circuit.output_names, circuit.size, widest.name, *facts
    digest = hashlib.sha256(json.dumps(facts).encode())
    fanins = np.pad(2 * circuit.fanins, ((0, 0), (0, MAX_CELL_INPUTS)))[:, : widest.width]
    for array in (circuit.tables, circuit.widths, fanins, circuit.drivers):
        digest.update(array.astype("<u8").tobytes())
    return digest.hexdigest()


def _fault(difference: Difference | None) -> str:
    if not difference:
        return f"could not be proved equal to the source in {PROOF_SECONDS} seconds"
    ones = [name for name, value in difference.inputs.items() if value]
    row = f"{' '.join(f'{name}=1' for name in ones)} and all else 0" if ones else "all inputs 0"
    output, (right, wrong) = next(iter(difference.outputs.items()))
    return f"differs from the source: with {row}, {output} is {wrong} and must be {right}"


@dataclass(frozen=True)
class WideProblem(Objective):
    """Equal `source`, but for its `dont_cares`. A `start` must be provably equal to it."""

    source: Network
    dont_cares: Circuit | None = None
    # Digests. A copy with another depth limit or start shares them.
    proved: set[str] = field(default_factory=set, compare=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.check_limit(len(self.inputs), limits.MAX_CIRCUIT_PORTS, "inputs")
        limits.check_limit(len(self.outputs), limits.MAX_CIRCUIT_PORTS, "outputs")
        limits.check_limit(self.source.size, limits.MAX_GATES, "gates")
        self.proved.add(self._digest_of(self.source))
        equal, difference = self._compare(self.start) if self.start else (True, None)
        if not equal:
            raise CircuitError(f"the starting circuit {_fault(difference)}")

    @property
    def function(self) -> Network:
        return self.source

    @property
    def surroundings(self) -> "Surroundings | None":
        """The paths that an answer has to keep on time."""
        from tttchip.logic.minimize.windows.surroundings import Surroundings

        return Surroundings.of(self.deadlines, len(self.inputs)) if self.deadlines else None

    @property
    def unknowns(self) -> "Unknowns | None":
        """What an answer has to know when some of its inputs are X."""
        return None

    def digest(self, max_depth: int | None = None) -> str:
        return _digest(self.source, self.basis.name, max_depth, *self._freedom_digest)

    def strategy(self) -> "Strategy":
        from tttchip.logic.minimize.linear.strategy import with_linear_move
        from tttchip.logic.minimize.whole.strategy import WalksAndWindows

        return with_linear_move(self, WalksAndWindows(self))

    def is_answer(self, circuit: Network) -> bool | None:
        """By an earlier proof, or else by SAT. None if that does not decide it in time."""
        return self._compare(circuit)[0]

    def _compare(self, circuit: Network) -> tuple[bool | None, Difference | None]:
        if (circuit.inputs, circuit.output_names) != (self.inputs, self.outputs):
            raise CircuitError("the circuit's ports are not those of the source")
        if (digest := self._digest_of(circuit)) in self.proved:
            return True, None
        end = time.monotonic() + PROOF_SECONDS
        found = compare(
            Source(self.source, dont_cares=self._free), circuit, lambda: time.monotonic() > end
        )
        if found.equal:
            self.proved.add(digest)
        return found.equal, found.difference

    def record_steps(self, before: Network, after: Network) -> None:
        """For the code that has proved each step from the one circuit to the other."""
        require(self._digest_of(before) in self.proved and self._passes_spot_check(after))
        self.proved.add(self._digest_of(after))

    def mapped(self, circuit: Network) -> Network:
        """A proved circuit in the cells of the basis, which is then proved too."""
        cells = map_cells(circuit, self.basis, self.deadlines)
        self.record_steps(circuit, cells)
        return cells

    def proof_digest(self, circuit: Network) -> str:
        """It ties a proved circuit to this source."""
        digest = self._digest_of(circuit)
        require(digest in self.proved)
        return digest

    def accept_proof(self, circuit: Network, digest: str | None) -> bool:
        if digest != self._digest_of(circuit) or not self._passes_spot_check(circuit):
            return False
        self.proved.add(digest)
        return True

    @cached_property
    def _free(self) -> Circuit | None:
        return self.dont_cares and over_inputs(self.dont_cares, self.source)

    @property
    def _freedom_digest(self) -> list[str]:
        return [_digest(self.dont_cares)] if self.dont_cares else []

    @cached_property
    def _source_digest(self) -> str:
        return _digest(self.source, *self._freedom_digest)

    def _digest_of(self, circuit: Network) -> str:
        return _digest(circuit, self._source_digest)

    @cached_property
    def _spot_check(self) -> tuple[list[int], list[int], list[int]]:
        """Random inputs, the source's outputs, and where those are free."""
        chance, rows = random.Random(0), _SPOT_CHECK_ROWS
        columns = [chance.getrandbits(rows) for _ in self.inputs]
        free = self._free.evaluate(columns, rows) if self._free else [0] * len(self.outputs)
        return columns, self.source.evaluate(columns, rows), free

    def _passes_spot_check(self, circuit: Network) -> bool:
        """No proof, but a second guard that shares nothing with the first."""
        columns, *expected = self._spot_check
        outputs = zip(circuit.evaluate(columns, _SPOT_CHECK_ROWS), *expected, strict=True)
        return not any((given ^ right) & ~free for given, right, free in outputs)
