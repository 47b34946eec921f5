"""Names in a `.chain` file: bare where they can be, and else quoted as in JSON."""

import json
import re

from tttchip.logic.core.errors import CircuitError
from tttchip.logic.formats.text import shown

_BARE = r'[^\s"#~=&|^]++'
_QUOTED = r'"(?>[^"\\]|\\.)*+"'
NAME = rf"(?:{_BARE}|{_QUOTED})"
COMMENT = r"\s*(?:#.*)?"


def word_for(name: str) -> str:
    plain = re.fullmatch(_BARE, name) and name.isprintable() and name != "0"
    return name if plain else json.dumps(name)


def name_in(word: str) -> str:
    try:
        name: str = json.loads(word) if word.startswith('"') else word
        name.encode()  # JSON can spell half a surrogate pair, which no file can hold
    except ValueError:
        raise CircuitError(f"{shown(word)} is not a valid quoted name") from None
    return name
