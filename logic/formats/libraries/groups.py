"""The syntax of Liberty: groups such as `pin (A) { ... }`, which hold attributes and groups."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tttchip.logic.core.errors import CircuitError
from tttchip.logic.formats.text import shown

_GAP = r"(?>[\s;\\]++|/\*.*?\*/|//[^\n]*+)*+"
_STRING = r'"[^"]*+"'
# Vendors leave out semicolons, so a line's end closes a value too.
_STATEMENT = re.compile(
    rf"""{_GAP}(?:
        (?P<name>[\w.]++){_GAP}(?:
            :[\s\\]*+(?P<value>{_STRING}|(?>[^;\n"{{}}/]|/(?![/*]))++)
          | \((?P<arguments>(?>[^()"{{}}]++|{_STRING})*+)\)(?P<opens>{_GAP}\{{)?
        )
      | (?P<closes>\}})
      | \Z
    )""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r'/\*.*?\*/|([^\s,"\\]+)', re.DOTALL)


@dataclass(slots=True)
class LibertyGroup:
    """`arguments` and the values of `attributes` are as written, each value with its line."""

    kind: str
    arguments: str
    line: int
    attributes: dict[str, tuple[str, int]] = field(default_factory=dict)
    groups: list["LibertyGroup"] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return _words(self.arguments)

    @property
    def name(self) -> str:
        if not (names := self.names):
            raise self.error(f"this {self.kind} has no name")
        return names[0]

    def each(self, *kinds: str) -> Iterator["LibertyGroup"]:
        return (group for group in self.groups if group.kind in kinds)

    def text(self, attribute: str, default: str = "") -> str:
        found = self.attributes.get(attribute)
        return found[0].strip().strip('"').replace("\\\n", " ").strip() if found else default

    def words(self, attribute: str) -> list[str]:
        return _words(self.text(attribute))

    def is_true(self, attribute: str) -> bool:
        return self.text(attribute).lower() == "true"

    def numbers(self, attribute: str) -> list[float]:
        return [self.as_number(word, attribute) for word in self.words(attribute)]

    def number(self, attribute: str, default: float = 0.0) -> float:
        given = attribute in self.attributes
        return self.as_number(self.text(attribute), attribute) if given else default

    def as_number(self, word: str, attribute: str) -> float:
        try:
            if math.isfinite(number := float(word)):
                return number
        except ValueError:
            pass
        raise self.error(f"expected a number for {attribute}, found {shown(word)}", attribute)

    def line_of(self, attribute: str) -> int:
        return self.attributes.get(attribute, ("", self.line))[1]

    def error(self, cause: str, attribute: str = "") -> CircuitError:
        return CircuitError(cause, line=self.line_of(attribute))


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if word]


def parse_groups(text: str) -> LibertyGroup:
    """A nameless group that holds all of the file."""
    stack, position, line, counted = [LibertyGroup("file", "", 1)], 0, 1, 0
    while match := _STATEMENT.match(text, position):
        position = match.end()
        name, value, arguments, opens, closes = match.groups()
        start = match.start("name") if name else position
        line, counted = line + text.count("\n", counted, start), start
        if opens:
            if name == "cell" and any(group.kind == name for group in stack):
                raise CircuitError("this cell lies inside another; a brace is missing", line=line)
            stack[-1].groups.append(LibertyGroup(name, arguments, line))
            stack.append(stack[-1].groups[-1])
        elif name:
            if value and "\n" in value.replace("\\\n", "") and ";" in value:
                raise CircuitError(f"the value of {name} lacks its closing quote", line=line)
            stack[-1].attributes[name] = (arguments if value is None else value, line)
        elif closes and len(stack) > 1:
            stack.pop()
        elif closes:
            raise CircuitError("this brace closes no group", line=line)
        elif len(stack) > 1:
            raise stack[-1].error(f"the file ends before this {stack[-1].kind} group is closed")
        else:
            return stack[0]
    gap = re.compile(_GAP, re.DOTALL).match(text, position)
    assert gap
    found = shown(text[gap.end() : gap.end() + 80].partition("\n")[0])
    raise CircuitError(
        f"expected 'name : value;' or 'name (...)', found {found}",
        line=line + text.count("\n", counted, gap.end()),
    )
