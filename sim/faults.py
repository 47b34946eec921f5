"""Stuck-at faults: how many broken gates would the 4,520 boards find?

A gate whose fault no board shows is not needed, so a minimized circuit must have none.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tttchip.flow.export.verilog import move_finder
from tttchip.flow.report import chip_netlist
from tttchip.hdl.moves import FLAT
from tttchip.hdl.records import RECORDS, load_record
from tttchip.hdl.records.specs import chip_spec, flat_spec
from tttchip.logic.circuit import Circuit, apply_table
from tttchip.logic.errors import CircuitError
from tttchip.logic.specification import Specification


class Fault(NamedTuple):
    """A gate, counted from 1, that is stuck at 0 or 1, and how many boards it makes wrong."""

    gate: int
    stuck_at: int
    boards: int


@dataclass(frozen=True)
class Coverage:
    """Both faults of every gate of one circuit."""

    circuit: str
    faults: tuple[Fault, ...]

    @property
    def gates(self) -> int:
        return len(self.faults) // 2

    @property
    def hidden(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.boards]

    @property
    def exposed(self) -> int:
        return len(self.faults) - len(self.hidden)

    @property
    def fewest_boards(self) -> int:
        """How many boards show the exposed fault that is hardest to find."""
        return min((fault.boards for fault in self.faults if fault.boards), default=0)

    @property
    def acceptable(self) -> bool:
        """The `rules` chip is written for reading, and may say a thing twice."""
        return not self.hidden or self.circuit not in RECORDS


def coverage(name: str) -> Coverage:
    """The faults of one of `CIRCUITS`. A chip's gate is stuck in all eight copies at once."""
    circuit = load_record(name) if name in RECORDS else chip_netlist(move_finder(name))
    spec = flat_spec() if name == FLAT else chip_spec(every_board=True)
    return Coverage(name, tuple(stuck_at_faults(circuit, spec)))


def stuck_at_faults(circuit: Circuit, spec: Specification) -> Iterator[Fault]:
    """Each gate stuck at 0 and then at 1, with the number of cases that this gets wrong."""
    if spec.wrong_cases(circuit):
        raise CircuitError("the circuit is wrong even without a fault")
    # All views go through the circuit together, one after another in each column.
    columns = [
        sum(column << view * spec.cases for view, column in enumerate(views))
        for views in zip(*spec.views, strict=True)
    ]
    rows = len(spec.views) * spec.cases
    ones = (1 << rows) - 1
    healthy = circuit.signal_values(columns, rows)
    for gate in range(circuit.size):
        for stuck_at in (0, 1):
            values = _propagate(circuit, healthy, gate, ones * stuck_at, ones)
            outputs = [values[out.signal] ^ ones * out.inverted for out in circuit.outputs]
            yield Fault(gate + 1, stuck_at, _wrong_cases(spec, outputs).bit_count())


def _propagate(circuit: Circuit, healthy: list[int], gate: int, stuck: int, ones: int) -> list[int]:
    """All signals with one gate stuck. Only gates that read a changed signal are worked out."""
    values = healthy.copy()
    site = circuit.first_gate + gate
    values[site] = stuck
    changed = {site}
    for signal, (table, a, b) in enumerate(circuit.gates[gate + 1 :], site + 1):
        if a in changed or b in changed:
            values[signal] = apply_table(table, values[a], values[b], ones)
            if values[signal] != healthy[signal]:
                changed.add(signal)
    return values


def _wrong_cases(spec: Specification, outputs: list[int]) -> int:
    wrong = 0
    for group in spec.groups:
        actual = 0
        for view, output in group.members:
            actual |= outputs[output] >> view * spec.cases
        wrong |= group.ones & ~actual | group.zeros & actual
    return wrong
