"""Keeping a stranger's Verilog from touching the machine.

A simulated design reaches outside only through system tasks. Whatever macros hid them in the
source, Icarus's compiled program names each one, so that is where they are looked for. A program
is run only if all that it calls is on the list here.
"""

import re

from tttchip.flow.read.text import blanked, code_only

_HARMLESS = re.compile(
    r"""\$(
        signed | unsigned | bits | clog2 | countbits | countones | isunknown | onehot0?
        | size | left | right | low | high | increment | (unpacked_)?dimensions
        | itor | rtoi | bitstoreal | realtobits | ceil | floor | sqrt | pow | exp | ln | log10
        | random | urandom(_range)? | s?time | realtime | (test|value)\$plusargs
        | sformatf? | swrite | sscanf | readmem[bh]
        | info | warning | error | fatal | finish | stop
        | ivl_(enum|string|darray|queue)_method\$\w+
        | writeb  # the bench's own
    )""",
    re.VERBOSE,
)
# A lookahead, so that a string that looks like one call can't swallow the next.
_CALL = re.compile(r'(?=(%vpi_call|%vpi_func|\.sfunc)\S*\s[^"]*"([^"]*)")')
_SYSTEM_NAME = re.compile(r"(?<![\w$])(\$[\w$]+)\s*(\()?")


def forbidden_calls(program: str) -> dict[str, bool]:
    """What a compiled program calls and must not, and whether it uses a value from each."""
    calls: dict[str, bool] = {}
    for opcode, name in _CALL.findall(program):
        if not _HARMLESS.fullmatch(name):
            calls[name] = calls.get(name, False) or opcode != "%vpi_call"
    return calls


def without_calls(source: str, calls: dict[str, bool]) -> str:
    """Preprocessed Verilog with nothing for each of these tasks, and 0 for each function."""
    code, position = code_only(source), 0
    parts: list[str] = []
    for call in _SYSTEM_NAME.finditer(code):
        if call[1] in calls and call.start() >= position:
            end = _closed(code, call.end()) if call[2] else call.end()
            parts += source[position : call.start()], "0" * calls[call[1]]
            parts.append(blanked(source[call.start() : end]))
            position = end
    return "".join(parts) + source[position:]


def _closed(code: str, start: int) -> int:
    """The position after the parenthesis that closes the one before `start`."""
    depth = 1
    for bracket in re.compile(r"[()]").finditer(code, start):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bracket.end()
    return len(code)
