"""The statements of one block. There is no `case` and no `initial`, which trouble some tools."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from tttchip.flow.export.rtl.design import Block, FlatDesign
from tttchip.flow.export.rtl.expressions import TIE, Speller, literal
from tttchip.flow.export.rtl.tree import UnsupportedError, ast, branches

# A branch that is longer than this gets `begin` and `end`.
_LONGEST_BRIEF = 92


def block_lines(block: Block, design: FlatDesign, speller: Speller) -> Iterator[str]:
    if block.kind == "memory":
        yield from _memory(block.body, design.new_name(block.path[-1]), speller)
    elif block.kind == "instance":
        yield from _instance(block.body, design.new_name((block.path or ("part",))[-1]), speller)
    elif block.kind == "wires":
        yield from (f"assign {line}" for line in _statements(block.body, "=", speller))
    else:
        defaults = [target.eq(literal(target)) for target in block.targets]
        if block.kind == "comb":
            lines = _statements([*defaults, *block.body], "=", speller)
            yield from ["always @* begin", *_nested(lines), "end"]
        elif block.targets[0].reset_less:
            lines = _statements(block.body, "<=", speller)
            yield from ["always @(posedge clk) begin", *_nested(lines), "end"]
        else:
            chain = [(ast.ResetSignal(), defaults), (None, block.body)]
            yield from ["always @(posedge clk)", *_nested(_chain(chain, "<=", speller))]


def _nested(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _statements(statements: Sequence[Any], sign: str, speller: Speller) -> list[str]:
    lines = []
    for each in statements:
        if isinstance(each, ast.Assign):
            target = speller.whole(each.lhs)
            if target.operator:
                raise UnsupportedError(repr(each))
            lines.append(f"{target.text} {sign} {speller.assigned(each.lhs, each.rhs)};")
        else:
            lines += _chain(branches(each), sign, speller)
    return lines


def _chain(chain: Sequence[tuple[Any, Sequence[Any]]], sign: str, speller: Speller) -> list[str]:
    heads = ["" if test is None else f"if ({speller.whole(test).text}) " for test, _ in chain]
    heads[1:] = [f"else {head}" for head in heads[1:]]
    bodies = [_statements(body, sign, speller) for _, body in chain]
    brief = [head + body[0] for head, body in zip(heads, bodies, strict=True)]
    is_plain = all(len(body) == 1 and not body[0].startswith("if (") for body in bodies)
    if is_plain and max(map(len, brief)) <= _LONGEST_BRIEF:
        return brief
    lines = []
    for number, (head, body) in enumerate(zip(heads, bodies, strict=True)):
        lines += [f"{'end ' * bool(number)}{head}begin", *_nested(body)]
    return [*lines, "end"]


def _instance(instance: Any, name: str, speller: Speller) -> list[str]:
    def connections(values: dict[str, Any]) -> str:
        if not all(isinstance(value, ast.Value) for value in values.values()):
            raise UnsupportedError(f"a parameter of {instance.type} is no constant")
        return ", ".join(f".{pin}({speller.whole(value).text})" for pin, value in values.items())

    parameters = f"#({connections(instance.parameters)}) " * bool(instance.parameters)
    pins = connections({pin: value for pin, (value, _) in instance.ports.items()})
    return [f"{instance.type} {parameters}{name} ({pins});"]


def _memory(memory: Any, name: str, speller: Speller) -> list[str]:
    """A queue's storage, which starts unknown, or a ROM of text."""
    read, *more = memory._read_ports
    data, address = speller.whole(read._data).text, speller.whole(read._addr).text
    kinds = (read._domain, *(port._domain for port in memory._write_ports), *more)
    if kinds == ("sync",) and len(read._data) == 8:
        contents = bytes(memory._data.init)
        padding = (1 << len(read._addr)) - len(contents)
        lines = [_string(line) for line in re.findall(rb"[^\n\0]*(?:\n?\0|\n)|.+", contents)]
        lines += [f"{8 * padding}'d0"] * bool(padding)
        fetch = f"{data} <= {name.upper()}[{{~{address}, 3'd0}} +: 8];"
        return [
            "// The first character is in the highest bits, so the address is inverted.",
            f"localparam [{(8 << len(read._addr)) - 1}:0] {name.upper()} = {{",
            *_nested([*(f"{line}," for line in lines[:-1]), lines[-1]]),
            "};",
            f"always @(posedge clk) if ({speller.whole(read._en).text}) {fetch}",
        ]
    if kinds == ("comb", "sync") and len((write := memory._write_ports[0])._en) == 1:
        enable, place, word = (speller.whole(v).text for v in (write._en, write._addr, write._data))
        return [
            f"reg  [{len(read._data) - 1}:0] {name} [0:{memory._data.depth - 1}];",
            f"always @(posedge clk) if ({enable}) {name}[{place}] <= {word};",
            f"assign {data} = {name}[{address}];",
        ]
    raise UnsupportedError(f"the ports of the memory {name}")


def _string(text: bytes) -> str:
    """Printable runs in quotes, and other bytes as numbers."""
    runs = re.findall(rb"([ -~]+)|(.)", text, re.DOTALL)
    return ", ".join(
        json.dumps(run.decode()).replace(" ", TIE) if run else f"8'h{byte.hex()}"
        for run, byte in runs
    )
