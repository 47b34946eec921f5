"""The commands that made a record, as a reader can run them one after the other."""

import re
from collections.abc import Sequence

_FILE = r"('[^']*'|\S+)"
_FROM, _OUT = re.compile(rf"(?<= --from ){_FILE}"), re.compile(rf" --out {_FILE}")


def linked(notes: Sequence[str]) -> list[str]:
    """Each command goes on from the file that the last one wrote, whatever it was called since.

    A search for the front writes many files, so there the name stays.
    """
    commands = list(notes)
    for place, earlier in enumerate(notes[:-1]):
        if (written := _OUT.search(earlier)) and " --front " not in earlier:
            name = written[1].replace("\\", r"\\")
            commands[place + 1] = _FROM.sub(name, notes[place + 1], count=1)
    return commands
