"""The little that is done to Verilog as text. All of it keeps lines and columns in place."""

import re
from collections.abc import Mapping

QUOTED = r'"(?>[^"\\\n]|\\.)*+"'

_NOT_CODE = re.compile(rf"//.*|/\*(?s:.*?)(?:\*/|\Z)|(?P<name>\\\S+)|{QUOTED}")
_INSTANCE = re.compile(r"(?<![\w$])([\w$]++)(?=\s*#|\s+[\w$]++\s*[(\[])")
_WITHOUT_PORTS = re.compile(
    r"\bmodule\s+([\w$]++)\s*(?:#\s*\((?>[^()]|\([^()]*\))*+\)\s*)?(?:\(\s*\)\s*)?;"
    r"(?>(?!\b(?:end)?module\b).)*+endmodule\b(?:\s*:\s*\1)?",
    re.DOTALL,
)
# These outlast the module that they stand in.
_DIRECTIVE = r"`(?:define|undef)\b(?:.*\\\n)*.*|`(?:ifn?def|elsif)\s+\w+|`else\b|`endif\b"

# `begin : priority if` only names a block.
PROMISING_WORD = re.compile(
    r"\bbegin\s*:\s*\w+|(?<![\w$])(?P<word>unique0?|priority)(?=\s+(?:case[xz]?|if)\b)"
)
_PRAGMA = re.compile(
    rf"\\\S+|{QUOTED}|(?P<remark>//.*|/\*(?s:.*?)(?:\*/|\Z)|\(\*[^)]*\))"
    r"|(?P<test>`(?:ifn?def|elsif|define|undef)\s+(?:SYNTHESIS|YOSYS)\b)"
)
_PRAGMA_WORD = re.compile(r"\b(?:full_case|parallel_case|translate_o(?:ff|n))\b")


def blanked(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def code_only(text: str) -> str:
    """With comments and strings blanked, and `_` for each letter of an escaped name."""
    return _NOT_CODE.sub(lambda m: "_" * len(m[0]) if m["name"] else blanked(m[0]), text)


def without_comments(text: str) -> str:
    return _NOT_CODE.sub(lambda m: m["name"] or blanked(m[0]), text)


def without_pragmas(text: str) -> str:
    """With each word that only synthesis obeys blanked, or misspelled."""

    def misspelled(match: re.Match[str]) -> str:
        if match["remark"]:
            return _PRAGMA_WORD.sub(lambda word: word[0].replace("_", "X"), match[0])
        return f"{match[0][:-1]}_" if match["test"] else match[0]

    text = _PRAGMA.sub(misspelled, text)
    pieces: list[str] = []
    end = 0
    for match in PROMISING_WORD.finditer(code_only(text)):
        if match["word"]:
            pieces += text[end : match.start()], blanked(match[0])
            end = match.end()
    return "".join(pieces) + text[end:]


def without_benches(files: Mapping[str, bytes]) -> tuple[dict[str, bytes], set[str]]:
    """The files, and the names of the modules that were blanked in them.

    A test bench is a module without ports that the design does not instantiate. Few readers
    understand one.
    """
    texts = {name: data.decode() for name, data in files.items()}
    code = {name: code_only(text) for name, text in texts.items()}
    modules = [(name, module) for name in files for module in _WITHOUT_PORTS.finditer(code[name])]
    benches = {module[1]: module[0] for _, module in modules}
    design = [_WITHOUT_PORTS.sub("", text) for text in code.values()] if benches else []
    for text in design:
        design += (benches.pop(name) for name in _INSTANCE.findall(text) if name in benches)
    for name, module in modules:
        if module[1] in benches:
            text, (start, end) = texts[name], module.span()
            texts[name] = text[:start] + _directives_of(text[start:end], module[0]) + text[end:]
    return {name: text.encode() for name, text in texts.items()}, set(benches)


def _directives_of(text: str, code: str) -> str:
    def kept(match: re.Match[str]) -> str:
        return text[match.start() : match.end()] if match[1] else " "

    return re.sub(rf"({_DIRECTIVE})|.", kept, code)
