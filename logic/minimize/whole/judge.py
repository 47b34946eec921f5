"""Whether a circuit that a walk has reached is right, and if not, in which rows it is wrong."""

from dataclasses import replace
from functools import cached_property
from itertools import repeat

import numpy as np

from tttchip.logic.core.network import Circuit, Network
from tttchip.logic.minimize.whole.every_row import Slab, has_few_rows, slabs
from tttchip.logic.minimize.windows.proof import wrong_rows
from tttchip.logic.sat.solver import Stop

CONFLICTS = 20_000
MOST_SOLVED, MOST_LISTED = 8, 256  # wrong rows in one answer: by SAT, and from every row


class Judge:
    """`context` is as in `context_of`, and `right` is the last circuit that was proved."""

    def __init__(self, context: Circuit, right: Network, stop: Stop) -> None:
        self.right, self._context, self._stop = right, context, stop

    def wrong_rows(self, circuit: Network) -> list[list[bool]] | None:
        """No rows are a proof. None means that nothing is known."""
        if has_few_rows(circuit):  # even for arithmetic, which SAT can't prove
            rows = self._on_every_row(circuit)
        else:
            rows = wrong_rows(
                self._context, self.right, circuit, CONFLICTS, MOST_SOLVED, self._stop
            )
        if rows == []:
            self.right = circuit
        return rows

    @cached_property
    def _wanted(self) -> list[tuple[Slab, Slab]]:
        """The outputs, and where they matter."""
        context, inputs = self._context, len(self.right.inputs)
        names, drivers = context.output_names[inputs:], context.drivers[inputs:]
        free = slabs(replace(context, output_names=names, drivers=drivers))
        cares = (~slab for slab in free) if drivers.any() else repeat(np.array(-1))
        return list(zip(slabs(self.right.as_gates()), cares, strict=False))

    def _on_every_row(self, circuit: Network) -> list[list[bool]] | None:
        """It goes on past the first, since one pass then shows the rows of many a wrong move."""
        found, pairs = list[int](), zip(slabs(circuit.as_gates()), self._wanted, strict=True)
        for number, (given, (wanted, care)) in enumerate(pairs):
            if self._stop():
                return None
            if (wrong := np.bitwise_or.reduce((given ^ wanted) & care)).any():
                bits = np.unpackbits(wrong.view(np.uint8), bitorder="little")
                found += (number * len(bits) + np.flatnonzero(bits)[:MOST_LISTED]).tolist()
        rows = found[:: 1 + len(found) // MOST_LISTED]
        return [[bool(row >> n & 1) for n in range(len(circuit.inputs))] for row in rows]
