"""The text of a module: its ports, its named constants, and a section for each part."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from amaranth.hdl import Signal
from amaranth.lib import wiring

from tttchip.flow.export.rtl.blocks import block_lines
from tttchip.flow.export.rtl.design import Block, FlatDesign
from tttchip.flow.export.rtl.expressions import TIE, Speller, literal
from tttchip.flow.export.rtl.tree import ast

_COLUMNS = 100


@dataclass(frozen=True)
class Parameters:
    """Verilog parameters, which Amaranth does not have.

    `defaults` go into the module's header, and the Verilog `derived` right after it. By a signal's
    name in the Verilog, `widths` replaces its width and `values` the value of an undriven one.
    """

    defaults: Mapping[str, int] = field(default_factory=dict)
    derived: str = ""
    widths: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)


def write_module(
    component: wiring.Component,
    module: str,
    titles: Mapping[str, str] | None = None,
    parameters: Parameters | None = None,
) -> str:
    """`titles` head the sections of the submodules of those names, and "" that of the top."""
    return _Writer(FlatDesign(component), parameters or Parameters()).text(module, titles or {})


class _Writer:
    def __init__(self, design: FlatDesign, parameters: Parameters) -> None:
        self._design = design
        self._parameters = parameters
        self._speller = Speller(design.name)
        self._drivers = {design.name(t): block for block in design.blocks for t in block.targets}
        self._declared = {name for name, _, _ in design.ports}

    def text(self, module: str, titles: Mapping[str, str]) -> str:
        def title(block: Block) -> str:
            return next((titles[n] for n in (*reversed(block.path), "") if n in titles), "")

        body = [
            f"assign {name} = {self._value(port)};"
            for name, is_input, port in self._design.ports
            if not is_input and name not in self._drivers
        ]
        for heading, blocks in groupby(self._design.blocks, title):
            if heading:
                body += ["", "// " + "-" * (_COLUMNS - 5)]
                body += textwrap.wrap(
                    heading, _COLUMNS - 2, initial_indent="// ", subsequent_indent="// "
                )
            body += ["", *self._section(list(blocks))]
        body = [*self._parameters.derived.splitlines(), *self._constants(), *body]
        text = "\n".join(map(_indented, body))
        text = re.sub(r"\n{3,}", "\n\n", text).strip("\n")
        return f"{self._header(module, text)}\n{text}\nendmodule\n"

    def _header(self, module: str, body: str) -> str:
        ports = [f"input  wire {pin}" for pin in ("clk", "rst") if re.search(rf"\b{pin}\b", body)]
        for name, is_input, port in self._design.ports:
            ports.append(f"{'input ' if is_input else 'output'} {self._declaration(port, name)}")
        defaults = [f"parameter {name} = {n}" for name, n in self._parameters.defaults.items()]
        lists = ["(\n  " + ",\n  ".join(each) + "\n)" for each in (defaults, ports) if each]
        return f"module {module} {'#' * bool(defaults)}{' '.join(lists)};"

    def _constants(self) -> Iterator[str]:
        by_value = sorted(self._speller.constants.items(), key=lambda item: item[1])
        for _, members in groupby(by_value, lambda item: item[1][0]):
            yield ""
            for name, (_, number, width) in members:
                yield f"localparam [{width - 1}:0] {name} = {width}'d{number};"

    def _declaration(self, signal: Any, name: str) -> str:
        driver = self._drivers.get(name)
        is_wire = driver is None or driver.kind in ("wires", "instance") or _reads_at_once(driver)
        span = f"[{len(signal) - 1}:0] " * (len(signal) > 1)
        if name in self._parameters.widths:
            span = f"[{self._parameters.widths[name]}-1:0] "
        return f"{'wire' if is_wire else 'reg '} {span}{name}"

    def _value(self, undriven: Any) -> str:
        given = self._parameters.values.get(self._design.name(undriven))
        return given or self._speller.assigned(undriven, literal(self._design.original(undriven)))

    def _section(self, blocks: Sequence[Block]) -> list[str]:
        """Declarations, then the wires, each after those that it reads, then all else."""
        wires = self._in_signal_order([block for block in blocks if block.kind == "wires"])
        others = [block for block in blocks if block.kind != "wires"]
        declarations: list[str] = []
        statements: list[str] = []
        for block in (*wires, *others):
            declarations += self._declare(block.sources())
            lines = list(block_lines(block, self._design, self._speller))
            target, name = block.targets[0], self._design.name(block.targets[0])
            is_one_wire = block.kind == "wires" and isinstance(block.body[0].lhs, ast.Signal)
            if is_one_wire and name not in self._declared:
                self._declared.add(name)
                lines[0] = lines[0].replace(f"assign {name}", self._declaration(target, name), 1)
            declarations += self._declare(block.targets)
            statements += lines if len(lines) == 1 or block.kind == "wires" else ["", *lines, ""]
        return [*declarations, "", *statements]

    def _declare(self, signals: Iterable[Signal]) -> Iterator[str]:
        for signal in signals:
            if (name := self._design.name(signal)) not in self._declared:
                self._declared.add(name)
                value = "" if name in self._drivers else f" = {self._value(signal)}"
                yield f"{self._declaration(signal, name)}{value};"

    def _in_signal_order(self, blocks: Sequence[Block]) -> list[Block]:
        unseen, order = set(blocks), []

        def visit(block: Block | None) -> None:
            if block in unseen:
                unseen.remove(block)
                for source in block.sources():
                    visit(self._drivers.get(self._design.name(source)))
                order.append(block)

        for block in blocks:
            visit(block)
        return order


def _reads_at_once(block: Block) -> bool:
    return block.kind == "memory" and block.body._read_ports[0]._domain == "comb"


def _indented(line: str) -> str:
    """Within the module, and broken at spaces if it is too long."""
    indent = " " * (2 + len(line) - len(line.lstrip()))
    wrapped = textwrap.fill(
        line.lstrip(),
        _COLUMNS,
        initial_indent=indent,
        subsequent_indent=indent + " " * 4,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return wrapped.replace(TIE, " ")
