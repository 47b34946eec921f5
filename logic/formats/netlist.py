"""Named nets in any order, as files list them, on their way to a `Circuit`."""

from collections.abc import Sequence
from typing import NamedTuple

from tttchip.logic.builder import Builder
from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats.functions import Function
from tttchip.logic.formats.limits import MAX_GATES, MAX_NETS, MAX_PORTS, check_limit
from tttchip.logic.formats.text import shown

_LONGEST_LOOP_SHOWN = 6


class Place(NamedTuple):
    """Where something is written, as far as that is known."""

    line: int | None = None
    file: str | None = None

    def error(self, cause: str) -> CircuitError:
        return CircuitError(cause, self.file, self.line)


class _Driver(NamedTuple):
    sources: Sequence[str]
    function: Function | None  # None for an input
    place: Place


class Netlist:
    """Finds undriven nets, nets driven twice and loops. Gates stay as they were written."""

    def __init__(self) -> None:
        self._inputs: dict[str, str] = {}
        self._outputs: dict[str, tuple[str, Place]] = {}
        self._drivers: dict[str, _Driver] = {}

    def add_input(self, name: str, place: Place, net: str | None = None) -> None:
        if name in self._inputs:
            raise place.error(f"two inputs are named {shown(name)}")
        self._inputs[name] = net or name
        self._add(net or name, _Driver((), None, place))
        check_limit(len(self._inputs), MAX_PORTS, "inputs", place.line)

    def add_output(self, name: str, place: Place, net: str | None = None) -> None:
        if name in self._outputs:
            raise place.error(f"two outputs are named {shown(name)}")
        self._outputs[name] = (net or name, place)
        check_limit(len(self._outputs), MAX_PORTS, "outputs", place.line)

    def drive(self, net: str, sources: Sequence[str], function: Function, place: Place) -> None:
        check_limit(len(sources), MAX_PORTS, "inputs to one gate", place.line)
        self._add(net, _Driver(sources, function, place))

    def _add(self, net: str, driver: _Driver) -> None:
        if first := self._drivers.get(net):
            cause = f"net {shown(net)} is driven twice"
            if not first.function:
                cause += ": it is also an input"
            elif first.place.file == driver.place.file and first.place.line != driver.place.line:
                cause += f": here and on line {first.place.line}"
            raise driver.place.error(cause)
        self._drivers[net] = driver
        check_limit(len(self._drivers), MAX_NETS, "nets", driver.place.line)

    def circuit(self) -> Circuit:
        if not self._outputs:
            raise CircuitError("the circuit has no outputs")
        gates = [(net, d.place) for net, d in self._drivers.items() if len(d.sources) > 1]
        builder = Builder(self._inputs, share=False)
        literals = dict(zip(self._inputs.values(), builder.inputs, strict=True))
        # Unused gates count too. Unused buffers are left alone: Yosys writes some with no source.
        for net, place in (*gates, *self._outputs.values()):
            self._resolve(net, place, builder, literals)
        return builder.build({name: literals[net] for name, (net, _) in self._outputs.items()})

    def _resolve(self, root: str, place: Place, builder: Builder, literals: dict[str, int]) -> None:
        """Give `root` a literal, sources first, without recursion: chains can be very long."""
        path = {root: place}  # each net on the way down, and where it is read
        while path:
            net = next(reversed(path))
            if net in literals:
                path.popitem()
                continue
            if net not in self._drivers:
                raise path[net].error(f"net {shown(net)} is undriven")
            sources, function, place = self._drivers[net]
            waiting = next((source for source in sources if source not in literals), None)
            if waiting is None:
                assert function
                literals[net] = function(builder, [literals[source] for source in sources])
                check_limit(len(builder.gates), MAX_GATES, "gates", place.line)
            elif waiting in path:
                raise place.error(_describe_loop(list(path), waiting))
            else:
                path[waiting] = place


def _describe_loop(path: list[str], start: str) -> str:
    loop = path[path.index(start) :]
    # Names that begin with a dollar sign are Yosys's own, and tell the user nothing.
    named = [net for net in loop if not net.startswith("$")] or loop
    more = ", ..." if len(named) > _LONGEST_LOOP_SHOWN else ""
    return f"combinational loop through {', '.join(map(shown, named[:_LONGEST_LOOP_SHOWN]))}{more}"


def sequential(what: str) -> str:
    """The cause to give for anything that holds state."""
    return f"{what} holds state; only combinational circuits can be read"
