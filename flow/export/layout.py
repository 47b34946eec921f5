"""Laying out a module from Yosys's `write_verilog` for people to read.

Yosys writes every operator as a statement of its own, in no useful order. Here `a & ~b` becomes
one statement again, statements come after those that they read, and ports keep their declared
order. The logic is unchanged.
"""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

_NAME = r"\\\S+ |[A-Za-z_][\w$]*"
_OPERAND = rf"(?:{_NAME})(?:\[\d+\])?"
_BITWISE = re.compile(rf"~ (?P<only>{_OPERAND})|(?P<a>{_OPERAND}) (?P<op>[&|^]) (?P<b>{_OPERAND})")
_TEMPORARY = re.compile(r"_\d+_")


class _Expression(NamedTuple):
    text: str
    operator: str = ""

    def bracketed(self, *unless: str) -> str:
        """The text as an operand: in brackets, unless its operator is one of those given."""
        return self.text if self.operator in ("", *unless) else f"({self.text})"


def lay_out(verilog: str, ports: Sequence[str]) -> str:
    """The one module in `verilog`, rewritten with `ports` in that order after any others."""
    found = re.search(r"^module (\S+?) ?\((.*?)\);\n(.*)^endmodule", verilog, re.M | re.S)
    if found is None:
        raise ValueError("Yosys wrote no module")
    name, port_list, body = found.groups()
    written = re.findall(_NAME, port_list)
    ports = sorted(set(written) - set(ports)) + [port for port in ports if port in written]
    body, header = _take_ports(body, ports)
    body, bits = _take(r"wire ([A-Za-z_]\w*);", body)
    body, declarations = _take(r"((?:wire|reg) .*;)", body)
    body, assignments = _take(r"assign (.+?) = (.*);", body)

    one_bit = {bit for (bit,) in bits} | {port for port in ports if "[" not in header[port]}
    sources = {parts[0]: parts[1] for parts in assignments}
    merged = _merge_operators(sources, one_bit, other_readers=body)
    wires = sorted((bit for (bit,) in bits if bit in merged or bit not in sources), key=_natural)
    sections = [
        ([_wrap(f"wire {', '.join(wires)};")] if wires else [])
        + [f"  {declaration}" for (declaration,) in declarations],
        [_wrap(f"assign {target} = {merged[target]};") for target in _in_signal_order(merged)],
        body.splitlines(),
    ]
    return (
        f"module {name} (\n"
        + ",\n".join(f"  {header[port]}" for port in ports)
        + "\n);\n"
        + "\n\n".join("\n".join(lines) for lines in sections if lines)
        + "\nendmodule\n"
    )


def _take(statement: str, body: str) -> tuple[str, list[tuple[str, ...]]]:
    """Remove the module's one-line statements of some form, and return their parts."""
    pattern = re.compile(rf"^  {statement}\n", re.M)
    return pattern.sub("", body), [match.groups("") for match in pattern.finditer(body)]


def _take_ports(body: str, ports: Sequence[str]) -> tuple[str, dict[str, str]]:
    header = {}
    for port in ports:
        shape = rf"(?:signed )?(?:\[\d+:\d+\] )?{re.escape(port)}"
        body, ((direction,),) = _take(rf"(input|output|inout) {shape};", body)
        body, ((declaration,),) = _take(rf"((?:wire|reg) {shape}(?: = [^;]*)?);", body)
        header[port] = f"{direction:<6} {declaration}"
    return body, header


def _merge_operators(
    sources: dict[str, str], one_bit: set[str], other_readers: str
) -> dict[str, str]:
    """Substitute each unnamed bit that is read only once. Wider logic is left alone."""
    reads = Counter(re.findall(_NAME, " ".join([*sources.values(), other_readers])))
    bitwise = {
        target: parts
        for target, source in sources.items()
        if target in one_bit or re.fullmatch(r"\w+\[\d+\]", target)
        if (parts := _BITWISE.fullmatch(source))
    }
    operands = {name for parts in bitwise.values() for name in parts.group("only", "a", "b")}
    merged = {n for n in bitwise if _TEMPORARY.fullmatch(n) and reads[n] == 1 and n in operands}

    def operand(name: str) -> _Expression:
        return expression(name) if name in merged else _Expression(name)

    def expression(target: str) -> _Expression:
        only, a, operator, b = bitwise[target].groups()
        if only:
            return _Expression("~" + operand(only).bracketed(), "~")
        left, right = operand(a).bracketed("~", operator), operand(b).bracketed("~")
        return _Expression(f"{left} {operator} {right}", operator)

    return {
        target: expression(target).text if target in bitwise else source
        for target, source in sources.items()
        if target not in merged
    }


def _natural(name: str) -> list[str]:
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def _in_signal_order(sources: dict[str, str]) -> Iterable[str]:
    """Sorted by name, as far as that leaves each target after the targets that it reads."""
    targets = sorted(sources, key=_natural)
    reads = {t: [n for n in re.findall(_NAME, sources[t]) if n in sources] for t in targets}
    order = TopologicalSorter(reads)
    try:
        order.prepare()
    except CycleError:  # bits of one vector may feed each other
        return targets
    ready: list[str] = []
    done: list[str] = []
    while order.is_active():
        ready = sorted([*ready, *order.get_ready()], key=_natural)
        done.append(ready.pop(0))
        order.done(done[-1])
    return done


def _wrap(statement: str) -> str:
    if "\\" in statement:  # an escaped name needs the space that ends it
        return f"  {statement}"
    return textwrap.fill(
        statement, 100, initial_indent="  ", subsequent_indent=" " * 6, break_long_words=False
    )
