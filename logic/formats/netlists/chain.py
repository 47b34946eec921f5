"""`.chain`, our own format: a Boolean chain with one gate a line. It keeps a circuit exactly.

A half adder:

    chain 1
    note tttchip minimize half_adder.pla --seed 1
    inputs a b
    n1 = a ^ b
    n2 = ~a | ~b
    output sum = n1
    output carry = ~n2
    end

In version 1 inversions are free. In version 2 every cell counts, and there are these too:

    n3 = a nand b
    n4 = ~n3
    n5 = lut 0xe8 a b n4

Version 3 begins with the lines that `chain_heading` describes, and may use a library's cells:

    n6 = cell a21oi_1 a b n5
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from tttchip.logic.core.columns import INVERTER_TABLE
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.library import MAX_CELL_INPUTS
from tttchip.logic.core.limits import MAX_CIRCUIT_PORTS, MAX_GATES, check_limit
from tttchip.logic.core.network import Network, Output
from tttchip.logic.formats.expressions import (
    EXPRESSIONS,
    INVERTING_OPERATORS,
    OPERATORS,
    GateSpelling,
    hexadecimal,
    size_and_depth,
    with_ties,
)
from tttchip.logic.formats.format import Format, begins_a_line
from tttchip.logic.formats.names import cell_names
from tttchip.logic.formats.netlists.chain_heading import (
    Heading,
    cell_words,
    heading_lines,
    stored_library,
)
from tttchip.logic.formats.netlists.chain_words import COMMENT, NAME, name_in, word_for
from tttchip.logic.formats.options import DEFAULTS, ReadOptions
from tttchip.logic.formats.source import Source
from tttchip.logic.formats.text import encode, natural, note_lines, numbered_lines, shown

VERSION = 1
NETWORK_VERSION = 2
LIBRARY_VERSION = 3

_OPERATOR = "|".join(
    rf"(?<=\s){operator}(?=\s)" if operator.isalpha() else re.escape(operator)
    for operator in OPERATORS | INVERTING_OPERATORS
)
_HEADER = re.compile(rf"chain\s+(\w+){COMMENT}")
_NOTE = re.compile(r"note(?:\s(.*))?")
_INPUTS = re.compile(rf"inputs((?>\s+{NAME})*+){COMMENT}")
_GATE = re.compile(rf"({NAME})\s*=\s*(~?)({NAME})\s*({_OPERATOR})\s*(~?)({NAME}){COMMENT}")
_INVERTER = re.compile(rf"({NAME})\s*=\s*~({NAME}){COMMENT}")
_LUT = re.compile(rf"({NAME})\s*=\s*lut\s+0[xX]([0-9a-fA-F]+)((?>\s+{NAME})++){COMMENT}")
_CELL = re.compile(rf"({NAME})\s*=\s*cell\s+({NAME})((?>\s+{NAME})++){COMMENT}")
_OUTPUT = re.compile(rf"output\s+({NAME})\s*=\s*(~?)({NAME}){COMMENT}")
_END = re.compile(rf"end{COMMENT}")


def read(data: bytes, options: ReadOptions = DEFAULTS, path: Path | None = None) -> Source:
    reader = _Reader(data)
    return Source(reader.network(), notes=tuple(reader.notes))


@cache
def _table_of(operator: str, not_a: str, not_b: str) -> int:
    return GateSpelling(operator, bool(not_a), bool(not_b)).table


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.notes: list[str] = []
        self._inputs: list[str] = []
        self._cells: list[tuple[int, ...]] = []  # a table, and then its sources
        self._outputs: dict[str, Output] = {}
        self._signals: dict[str, int] = {}

        # Every cell and every output has this sign, so a huge file is refused before it is parsed.
        check_limit(data.count(b"=") - MAX_CIRCUIT_PORTS, MAX_GATES, "gates")
        lines = (item for item in numbered_lines(data, comment=None) if item[1][0] != "#")
        self._line, text = next(lines, (1, ""))
        try:
            self._version = self._header(text)
            self._heading = Heading(is_free=self._version == VERSION)
            self._body(lines)
        except CircuitError as error:
            error.line = error.line or self._line
            raise

    def _body(self, lines: Iterator[tuple[int, str]]) -> None:
        in_heading = self._version == LIBRARY_VERSION
        for self._line, text in lines:
            if _END.fullmatch(text):
                break
            if match := _NOTE.fullmatch(text):
                self.notes.append(match[1] or "")
            elif not (in_heading := in_heading and self._heading.take(text)):
                self._statement(text)
        else:
            raise CircuitError("the file is cut short: its last line must be 'end'")
        if not self._outputs:
            raise CircuitError("the circuit has no outputs")
        if extra := next(lines, None):
            raise CircuitError("there is text after 'end'", line=extra[0])

    def network(self) -> Network:
        cells = ((cell[0], cell[1:]) for cell in self._cells)
        network = Network.of(self._inputs, cells, self._outputs.values(), self._heading.library)
        return replace(network, interface=self._heading.interface(network))

    def _header(self, text: str) -> int:
        if not (match := _HEADER.fullmatch(text)):
            raise CircuitError(f"expected 'chain {VERSION}', found {shown(text)}")
        if (version := natural(match[1], self._line)) not in range(VERSION, LIBRARY_VERSION + 1):
            known = f"{VERSION} to {LIBRARY_VERSION}"
            raise CircuitError(f"this is format version {version}; only {known} can be read")
        return version

    def _statement(self, text: str) -> None:
        if self._heading.library.parts and (match := _CELL.fullmatch(text)):
            self._add_library_cell(match[1], name_in(match[2]), re.findall(NAME, match[3]))
        elif match := _GATE.fullmatch(text):
            self._add_gate(*match.groups())
        elif match := _INPUTS.fullmatch(text):
            self._add_inputs(re.findall(NAME, match[1]))
        elif match := _OUTPUT.fullmatch(text):
            self._add_output(*match.groups())
        elif match := _INVERTER.fullmatch(text):
            self._need_network("an inverter")
            self._add_cell(match[1], INVERTER_TABLE, [match[2]])
        elif match := _LUT.fullmatch(text):
            self._add_lut(match[1], int(match[2], 16), re.findall(NAME, match[3]))
        else:
            raise CircuitError(f"expected a gate like 'n1 = a & ~b' or a port, found {shown(text)}")

    def _add_inputs(self, words: list[str]) -> None:
        if self._cells:
            raise CircuitError("inputs must come before the first gate")
        check_limit(len(self._inputs) + len(words), MAX_CIRCUIT_PORTS, "inputs", self._line)
        self._inputs += map(self._define, words)

    def _add_gate(self, word: str, not_a: str, a: str, operator: str, not_b: str, b: str) -> None:
        if operator in INVERTING_OPERATORS:
            self._need_network(shown(operator))
        table = _table_of(operator, not_a, not_b)
        if not_a + a == "~0" and self._version != VERSION and table & 0b0101 == 1:
            self._add_cell(word, INVERTER_TABLE, [b])  # which a basis prices as its cheapest
        else:
            self._add_cell(word, table, [a, b])

    def _add_lut(self, word: str, table: int, sources: list[str]) -> None:
        self._need_network("a lookup table")
        check_limit(len(sources), MAX_CELL_INPUTS, "inputs to a lookup table", self._line)
        if table >> (rows := 1 << len(sources)):
            raise CircuitError(f"the table is too long: its inputs give it {rows} bits")
        self._add_cell(word, table, sources)

    def _add_library_cell(self, word: str, kind: str, sources: list[str]) -> None:
        if not (cell := self._heading.cells.get(kind)):
            raise CircuitError(f"{shown(kind)} is not a cell that {self._heading.library} uses")
        if len(sources) != cell.width:
            raise CircuitError(f"{shown(kind)} has {cell.width} inputs, not {len(sources)}")
        self._add_cell(word, cell.table, sources)

    def _add_cell(self, word: str, table: int, sources: list[str]) -> None:
        library = self._heading.library
        if library.parts and not library.match(table, len(sources)).pins:
            raise CircuitError(f"the library {library} has no cell for this function")
        self._cells.append((table, *map(self._signal, sources)))
        check_limit(len(self._cells), MAX_GATES, "gates", self._line)
        self._define(word)

    def _need_network(self, cell: str) -> None:
        if self._heading.library.free_inversion:
            raise CircuitError(f"{cell} needs the header 'chain {NETWORK_VERSION}'")

    def _add_output(self, word: str, inverted: str, source: str) -> None:
        name = name_in(word)
        if name in self._outputs:
            raise CircuitError(f"output {shown(name)} is driven twice")
        self._outputs[name] = Output(name, self._signal(source), bool(inverted))
        check_limit(len(self._outputs), MAX_CIRCUIT_PORTS, "outputs", self._line)

    def _define(self, word: str) -> str:
        name = name_in(word)
        if word == "0":
            raise CircuitError('0 is the constant; write "0" to use it as a name')
        if name in self._signals:
            raise CircuitError(f"{shown(name)} is driven twice")
        self._signals[name] = len(self._signals) + 1
        return name

    def _signal(self, word: str) -> int:
        if word == "0":
            return 0
        if (name := name_in(word)) not in self._signals:
            raise CircuitError(f"{shown(name)} is undriven: no input or earlier gate has this name")
        return self._signals[name]


def write(circuit: Network, name: str = "circuit", notes: Sequence[str] = ()) -> bytes:
    library, lists_parts = stored_library(circuit)
    heading, words = heading_lines(circuit, library, lists_parts), cell_words(library)
    version = VERSION if library.free_inversion else NETWORK_VERSION
    inputs = list(map(word_for, circuit.inputs))
    names = ["0", *inputs, *cell_names(circuit, circuit.inputs + circuit.output_names)]
    lines = [f"chain {LIBRARY_VERSION if heading else version}", f"# {size_and_depth(circuit)}"]
    lines += (f"note {note}" for note in note_lines(notes))
    lines += [*heading, f"inputs {' '.join(inputs)}"]
    for signal, (table, sources) in enumerate(circuit.cells, circuit.first_gate):
        operands = [names[source] for source in sources]
        if words:
            value = " ".join(
                ["cell", word_for(words[library.match(table, len(sources))]), *operands]
            )
        else:
            value = _spell(*with_ties(circuit.library, table, operands, ("0", "~0")), version)
        lines.append(f"{names[signal]} = {value}")
    for port, signal, inverted in circuit.outputs:
        lines.append(f"output {word_for(port)} = {'~' * inverted}{names[signal]}")
    return encode([*lines, "end"])


def _spell(table: int, operands: list[str], version: int) -> str:
    if len(operands) == 2:
        words = (word for word, its_table in INVERTING_OPERATORS.items() if its_table == table)
        if version == NETWORK_VERSION and (word := next(words, None)):
            return f" {word} ".join(operands)
        return EXPRESSIONS[table].spell(*operands)
    if len(operands) == 1 and table == INVERTER_TABLE:
        return f"~{operands[0]}"
    return " ".join(["lut", hexadecimal(table, len(operands)), *operands])


FORMAT = Format(
    (".chain",),
    read,
    recognises=begins_a_line(r"chain[ \t]+[0-9]+[ \t]*(#.*)?$"),
    write=write,
    keeps_cells=True,
)
