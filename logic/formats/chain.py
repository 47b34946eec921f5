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
"""

import json
import re
from collections.abc import Sequence

from tttchip.logic.circuit import Circuit, Gate, Output
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats.expressions import EXPRESSIONS, OPERATORS, Expression
from tttchip.logic.formats.limits import MAX_GATES, MAX_PORTS, check_limit
from tttchip.logic.formats.names import gate_names
from tttchip.logic.formats.text import encode, natural, note_lines, numbered_lines, shown

VERSION = 1

_BARE = r'[^\s"#~=&|^]++'
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_NAME = rf"(?:{_BARE}|{_QUOTED})"
_OPERATOR = "|".join(rf"(?<=\s){o}(?=\s)" if o.isalpha() else re.escape(o) for o in OPERATORS)
_COMMENT = r"\s*(?:#.*)?"
_HEADER = re.compile(rf"chain\s+(\w+){_COMMENT}")
_NOTE = re.compile(r"note(?:\s(.*))?")
_INPUTS = re.compile(rf"inputs((?:\s+{_NAME})*+){_COMMENT}")
_GATE = re.compile(rf"({_NAME})\s*=\s*(~?)({_NAME})\s*({_OPERATOR})\s*(~?)({_NAME}){_COMMENT}")
_OUTPUT = re.compile(rf"output\s+({_NAME})\s*=\s*(~?)({_NAME}){_COMMENT}")
_END = re.compile(rf"end{_COMMENT}")


def read(data: bytes) -> Circuit:
    return _Reader(data).circuit()


def read_notes(data: bytes) -> list[str]:
    return _Reader(data).notes


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.notes: list[str] = []
        self._inputs: list[str] = []
        self._gates: list[Gate] = []
        self._outputs: dict[str, Output] = {}
        self._signals: dict[str, int] = {}

        lines = (item for item in numbered_lines(data, comment=None) if item[1][0] != "#")
        self._line, text = next(lines, (1, ""))
        self._check_header(text)
        for self._line, text in lines:
            if _END.fullmatch(text):
                break
            self._statement(text)
        else:
            raise self._error("the file is cut short: its last line must be 'end'")
        if not self._outputs:
            raise self._error("the circuit has no outputs")
        if extra := next(lines, None):
            raise CircuitError("there is text after 'end'", line=extra[0])

    def circuit(self) -> Circuit:
        return Circuit(tuple(self._inputs), tuple(self._gates), tuple(self._outputs.values()))

    def _check_header(self, text: str) -> None:
        if not (match := _HEADER.fullmatch(text)):
            raise self._error(f"expected 'chain {VERSION}', found {shown(text)}")
        if natural(match[1], self._line) != VERSION:
            raise self._error(f"this is format version {match[1]}; only {VERSION} can be read")

    def _statement(self, text: str) -> None:
        if match := _NOTE.fullmatch(text):
            self.notes.append(match[1] or "")
        elif match := _GATE.fullmatch(text):
            self._add_gate(*match.groups())
        elif match := _INPUTS.fullmatch(text):
            self._add_inputs(re.findall(_NAME, match[1]))
        elif match := _OUTPUT.fullmatch(text):
            self._add_output(*match.groups())
        else:
            raise self._error(f"expected a gate like 'n1 = a & ~b' or a port, found {shown(text)}")

    def _add_inputs(self, words: list[str]) -> None:
        if self._gates:
            raise self._error("inputs must come before the first gate")
        check_limit(len(self._inputs) + len(words), MAX_PORTS, "inputs", self._line)
        self._inputs += map(self._define, words)

    def _add_gate(self, word: str, not_a: str, a: str, operator: str, not_b: str, b: str) -> None:
        table = Expression(operator, bool(not_a), bool(not_b)).table
        self._gates.append(Gate(table, self._signal(a), self._signal(b)))
        check_limit(len(self._gates), MAX_GATES, "gates", self._line)
        self._define(word)

    def _add_output(self, word: str, inverted: str, source: str) -> None:
        name = self._name(word)
        if name in self._outputs:
            raise self._error(f"output {shown(name)} is driven twice")
        self._outputs[name] = Output(name, self._signal(source), bool(inverted))
        check_limit(len(self._outputs), MAX_PORTS, "outputs", self._line)

    def _define(self, word: str) -> str:
        name = self._name(word)
        if word == "0":
            raise self._error('0 is the constant; write "0" to use it as a name')
        if name in self._signals:
            raise self._error(f"{shown(name)} is driven twice")
        self._signals[name] = len(self._signals) + 1
        return name

    def _signal(self, word: str) -> int:
        if word == "0":
            return 0
        if (name := self._name(word)) not in self._signals:
            raise self._error(f"{shown(name)} is undriven: no input or earlier gate has this name")
        return self._signals[name]

    def _name(self, word: str) -> str:
        try:
            name: str = json.loads(word) if word.startswith('"') else word
            name.encode()  # JSON can spell half a surrogate pair, which no file can hold
        except ValueError:
            raise self._error(f"{shown(word)} is not a valid quoted name") from None
        return name

    def _error(self, cause: str) -> CircuitError:
        return CircuitError(cause, line=self._line)


def write(circuit: Circuit, notes: Sequence[str] = ()) -> bytes:
    inputs = list(map(_word, circuit.inputs))
    names = ["0", *inputs, *gate_names(circuit.size, circuit.inputs + circuit.output_names)]
    lines = [f"chain {VERSION}", f"# {circuit.size} gates, depth {circuit.depth}"]
    lines += (f"note {note}" for note in note_lines(notes))
    lines.append(f"inputs {' '.join(inputs)}")
    for signal, (table, a, b) in enumerate(circuit.gates, circuit.first_gate):
        lines.append(f"{names[signal]} = {EXPRESSIONS[table].spell(names[a], names[b])}")
    for name, signal, inverted in circuit.outputs:
        lines.append(f"output {_word(name)} = {'~' * inverted}{names[signal]}")
    return encode([*lines, "end"])


def _word(name: str) -> str:
    plain = re.fullmatch(_BARE, name) and name.isprintable() and name != "0"
    return name if plain else json.dumps(name)
