"""Names for the ports and gates of a file that is being written."""

import re
from collections.abc import Callable, Iterable

from tttchip.logic.circuit import Circuit


def gate_names(count: int, taken: Iterable[str]) -> list[str]:
    """`n1`, `n2` and so on, with a longer prefix if a port is named like that."""
    stems = {match[1] for name in taken if (match := re.match(r"(n_*)\d+(\[|$)", name))}
    prefix = "n"
    while prefix in stems:
        prefix += "_"
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def unused_name(wanted: str, taken: set[str]) -> str:
    """`wanted`, lengthened until it is not among `taken`, which it then joins."""
    while wanted in taken:
        wanted += "_"
    taken.add(wanted)
    return wanted


def port_names(circuit: Circuit, allowed: Callable[[str], bool]) -> tuple[list[str], list[str]]:
    """Distinct names for the inputs and the outputs, with `_` for each character not allowed."""
    originals = (*circuit.inputs, *circuit.output_names)
    spelled = ["".join(c if allowed(c) else "_" for c in name) or "_" for name in originals]
    # A name that needs no change has the first claim to itself.
    order = sorted(range(len(spelled)), key=lambda port: spelled[port] != originals[port])
    taken: set[str] = set()
    for port in order:
        spelled[port] = unused_name(spelled[port], taken)
    return spelled[: len(circuit.inputs)], spelled[len(circuit.inputs) :]
