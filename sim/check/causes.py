"""What in a source is likely to make a simulator and Yosys differ. These are hints, by pattern."""

import re
from collections.abc import Iterator
from itertools import islice

from tttchip.flow.read.elaborate import Module
from tttchip.flow.read.text import code_only

MOST_CAUSES = 3

_NAME = r"(?<![\w$'.`])[A-Za-z_][\w$]*"
_NEXT_ITEM = r"\b(?:always\w*|assign|initial|function|task|wire|endgenerate|endmodule)\b|\Z"
_BLOCK = re.compile(
    rf"\balways(?:_comb\b|\s*@\s*(?:\*|\((?P<list>[^)]*)\)))(?P<body>.*?)(?={_NEXT_ITEM})", re.S
)
_INDICES = r"(?:\[(?:[^\[\]]|\[[^\[\]]*\])*\]\s*)*"
_ASSIGNMENT = re.compile(rf"({_NAME})\s*{_INDICES}=(?!=)[^;]*")
_DECLARATION = re.compile(r"\b(?:reg|logic|integer|int|bit)\b[^;=]*")
_INITIALIZED = re.compile(
    rf"(?<!wire )\b(?:reg|logic|bit)\s*(?:signed\s*)?{_INDICES}({_NAME})\s*=([^;]*)"
)
_HIDDEN = re.compile(
    r"(?:synthesis|synopsys|pragma)\s+(translate_off|full_case|parallel_case)"
    r"|\(\*[^)]*?(full_case|parallel_case)"
    r"|`(?:ifn?def|elsif)\s+(SYNTHESIS|YOSYS|__ICARUS__|__slang__)\b"
)


def suspects(module: Module) -> list[str]:
    """Each with its file and line, the surest kind first."""
    names = module.netlist.nets.signals
    found = []
    for copy, data in module.sources.files.items():
        text, file = data.decode(), module.sources.with_real_names(copy)
        code = code_only(text)
        kinds = (_hidden(text), _initialized(code, names), _in_blocks(code, names))
        for rank, kind in enumerate(kinds):
            for at, what in islice(kind, MOST_CAUSES):
                found.append((rank, file, text.count("\n", 0, at) + 1, what))
    return [f"{file}:{line}: {what}" for _, file, line, what in sorted(found)]


def _hidden(text: str) -> Iterator[tuple[int, str]]:
    for match in _HIDDEN.finditer(text):
        word = match[match.lastindex or 0]
        what = "is a promise that only synthesis believes"
        if not word.endswith("_case"):
            what = "shows synthesis and simulation different code"
        yield match.start(), f"{word} {what}"


def _initialized(code: str, signals: set[str]) -> Iterator[tuple[int, str]]:
    for match in _INITIALIZED.finditer(code):
        if read := [name for name in re.findall(_NAME, match[2]) if name in signals]:
            what = f"'{match[1]}' takes the value of '{read[0]}' only once, at the start"
            yield match.start(), f"{what}; use wire or assign"


def _in_blocks(code: str, signals: set[str]) -> Iterator[tuple[int, str]]:
    for block in _BLOCK.finditer(code):
        events, body = block["list"] or "*", _DECLARATION.sub(";", block["body"])
        if "edge" in events:
            continue
        if re.search(r"(?<!<=)(?<!<= )#\s*\d", body):
            yield block.start(), "the block misses changes while it waits out a delay; use <= #1"
        written = {match[1]: match for match in reversed(list(_ASSIGNMENT.finditer(body)))}
        first_use = {match[0]: match.start() for match in reversed(list(re.finditer(_NAME, body)))}
        later = set(re.findall(rf"({_NAME})\s*{_INDICES}<=", body))
        read = sorted(signals.intersection(first_use), key=first_use.__getitem__)
        whole = re.findall(rf"({_NAME})\b(?!\s*\[)", events)
        accounted_for = {*whole, *written, *later}
        missing = [name for name in read if name not in accounted_for]
        if missing and events.strip() != "*":
            yield block.start(), f"the sensitivity list lacks '{missing[0]}'; use always @*"
        for name, first in written.items():
            if first_use[name] < first.start() or name in re.findall(_NAME, first[0])[1:]:
                yield block.start(), f"'{name}' is read before it is written, so it is a step late"
