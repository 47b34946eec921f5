"""BLIF, the Berkeley Logic Interchange Format: its combinational part, with hierarchy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats.functions import BUFFER, cover, with_true_gates
from tttchip.logic.formats.limits import MAX_GATES, MAX_NETS, MAX_PORTS, check_limit
from tttchip.logic.formats.names import net_names
from tttchip.logic.formats.netlist import Netlist, Place, sequential
from tttchip.logic.formats.text import encode, note_lines, numbered_lines, shown

MAX_NESTING = 64

# Annotations and timing, which leave the function as it is.
_IGNORED = (
    *(".attr", ".param", ".cname", ".area", ".delay", ".wire", ".default_"),
    *(".input_arrival", ".input_drive", ".output_required", ".output_load", ".max_input_load"),
)


@dataclass
class _Node:
    """A `.names` block."""

    sources: list[str]
    net: str
    place: Place
    cubes: list[str] = field(default_factory=list)
    value: bool = True

    def add_row(self, words: list[str], place: Place) -> None:
        cube, value, width = "".join(words[:-1]), words[-1], len(self.sources)
        if len(cube) != width or cube.strip("01-") or value not in ("0", "1"):
            wanted = f"{width} of 0, 1 or -, then 0 or 1"
            raise place.error(f"expected {wanted}, found {shown(' '.join(words))}")
        if self.cubes and self.value != (value == "1"):
            raise place.error(f"the rows of {shown(self.net)} end in both 0 and 1")
        self.value = value == "1"
        self.cubes.append(cube)


class _Instance(NamedTuple):
    model: str
    connections: dict[str, str]
    place: Place


@dataclass
class _Model:
    inputs: list[tuple[str, Place]] = field(default_factory=list)
    outputs: list[tuple[str, Place]] = field(default_factory=list)
    nodes: list[_Node] = field(default_factory=list)
    instances: list[_Instance] = field(default_factory=list)
    dont_cares: "_Model | None" = None
    gates: int = 0  # so far, so that a huge file is refused before its end

    def add(self, keyword: str, words: list[str], place: Place) -> None:
        if keyword in (".inputs", ".outputs"):
            ports = self.inputs if keyword == ".inputs" else self.outputs
            check_limit(len(ports) + len(words), MAX_PORTS, keyword[1:], place.line)
            ports += ((name, place) for name in words)
        elif keyword == ".names" and words:
            self.nodes.append(_Node(words[:-1], words[-1], place))
            self.gates += len(words) > 2
            check_limit(self.gates, MAX_GATES, "gates", place.line)
            check_limit(len(self.nodes), MAX_NETS, "nets", place.line)
        elif keyword in (".conn", ".barbuf") and len(words) == 2:
            self.nodes.append(_Node(words[:1], words[1], place, ["1"]))
        elif keyword == ".subckt" and words and all("=" in word for word in words[1:]):
            pairs = (word.partition("=")[::2] for word in words[1:])
            self.instances.append(_Instance(words[0], dict(pairs), place))
        elif keyword in (".latch", ".mlatch", ".start_kiss"):
            raise place.error(sequential("a latch or flip-flop"))
        elif keyword == ".gate":
            raise place.error(".gate needs a cell library; unmap the circuit to .names first")
        elif not keyword.startswith(_IGNORED):
            raise place.error(f"unknown or incomplete statement {shown(keyword)}")


def read(data: bytes) -> Circuit:
    """The first model, with those that it instantiates flattened into it."""
    models = _parse(data)
    return _circuit(next(iter(models.values())), models)


def read_with_dont_cares(data: bytes) -> tuple[Circuit, Circuit | None]:
    """Also the `.exdc` network, whose outputs are 1 where their namesakes are free."""
    models = _parse(data)
    top = next(iter(models.values()))
    network = top.dont_cares or _Model()
    driven = {node.net for node in network.nodes}
    network.inputs = top.inputs
    network.outputs = network.outputs or [port for port in top.outputs if port[0] in driven]
    return _circuit(top, models), _circuit(network, models) if network.outputs else None


def _statements(data: bytes) -> Iterator[tuple[Place, list[str]]]:
    words: list[str] = []
    start = 0
    for number, line in numbered_lines(data):
        start = start if words else number
        words += line.removesuffix("\\").split()
        if not line.endswith("\\"):
            yield Place(start), words
            words = []
    if words:
        raise CircuitError("the file is cut short after a backslash", line=start)


def _parse(data: bytes) -> dict[str, _Model]:
    models: dict[str, _Model] = {}
    model: _Model | None = None
    node: _Node | None = None
    for place, words in _statements(data):
        keyword = words[0].lower()
        if not keyword.startswith("."):
            if not node:
                raise place.error(f"expected a statement like .names, found {shown(words[0])}")
            node.add_row(words, place)
            continue
        if keyword == ".model":
            name = " ".join(words[1:])
            if name in models:
                raise place.error(f"two models are named {shown(name)}")
            model = models[name] = _Model()
        elif keyword == ".end":
            model = None
        elif not model and models:
            raise place.error(f"{shown(words[0])} stands after .end, outside any model")
        else:
            model = model or models.setdefault("", _Model())
            if keyword == ".exdc":
                model.dont_cares = _Model()
                model = model.dont_cares
            else:
                model.add(keyword, words[1:], place)
        node = model.nodes[-1] if model and keyword == ".names" else None
    if not models:
        raise CircuitError("the file holds no model")
    return models


def _circuit(top: _Model, models: dict[str, _Model]) -> Circuit:
    _flat_size(top, models, {}, 0)
    netlist = Netlist()
    for name, place in top.inputs:
        netlist.add_input(name, place)
    for name, place in top.outputs:
        netlist.add_output(name, place)
    _flatten(top, models, netlist)
    return netlist.circuit()


def _flat_size(model: _Model, models: dict[str, _Model], sizes: dict[str, int], depth: int) -> int:
    """Count the nets before making any, since a few lines of hierarchy can stand for billions."""
    size = len(model.nodes)
    for name, connections, place in model.instances:
        if name not in models:
            raise place.error(f"model {shown(name)} is not defined in this file")
        if depth == MAX_NESTING:
            raise place.error(f"model {shown(name)} holds itself, or lies over {depth} levels deep")
        if name not in sizes:
            sizes[name] = _flat_size(models[name], models, sizes, depth + 1)
        size += 1 + len(connections) + sizes[name]
        check_limit(size, MAX_NETS, "nets", place.line)
    return size


def _flatten(top: _Model, models: dict[str, _Model], netlist: Netlist) -> None:
    pending = [(top, "")]
    for model, prefix in pending:
        for node in model.nodes:
            sources = [prefix + source for source in node.sources]
            netlist.drive(prefix + node.net, sources, cover(node.cubes, node.value), node.place)
        for name, connections, place in model.instances:
            # No name in a file holds a space, so these can't clash with any.
            inside = f"{name[:20]}#{len(pending)} "
            inputs, outputs = dict(models[name].inputs), dict(models[name].outputs)
            for port, net in connections.items():
                if port in inputs:
                    netlist.drive(inside + port, [prefix + net], BUFFER, place)
                elif port in outputs:
                    netlist.drive(prefix + net, [inside + port], BUFFER, place)
                else:
                    raise place.error(f"model {shown(name)} has no port {shown(port)}")
            pending.append((models[name], inside))


def write(circuit: Circuit, name: str = "circuit", notes: Sequence[str] = ()) -> bytes:
    circuit = with_true_gates(circuit)
    nets, outputs = net_names(circuit, forbidden="#\\=")
    lines = [f"# {note}" for note in note_lines(notes)]
    lines.append(f".model {name}")
    lines.append(" ".join([".inputs", *nets[1 : circuit.first_gate]]))
    lines.append(" ".join([".outputs", *outputs]))
    for signal, (table, a, b) in enumerate(circuit.gates, circuit.first_gate):
        lines.append(f".names {nets[a]} {nets[b]} {nets[signal]}")
        lines += (f"{row & 1}{row >> 1} 1" for row in range(4) if table >> row & 1)
    for port, (_, signal, inverted) in zip(outputs, circuit.outputs, strict=True):
        if not signal:
            lines += [f".names {port}", *["1"] * inverted]
        elif port != nets[signal]:
            lines += [f".names {nets[signal]} {port}", "0 1" if inverted else "1 1"]
    return encode([*lines, ".end"])
