"""Reading a user's function from any file: the options for it, and saying what was read."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from tttchip.cli.output import notices
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats import FUNCTION_EXTENSIONS, ReadOptions, Source, read_function
from tttchip.logic.formats.limits import MAX_PORTS
from tttchip.logic.formats.options import BASES, BIT_ORDERS, DEFAULTS, UNLISTED

VERILOG_EXTENSIONS = (".v", ".sv")
READABLE = (*FUNCTION_EXTENSIONS, *VERILOG_EXTENSIONS)

_COUNT = click.IntRange(1, MAX_PORTS)
_OPTIONS = (
    click.option("--top", metavar="NAME", help="The Verilog module or BLIF model to read."),
    click.option(
        "--base",
        type=click.Choice(BASES),
        help="The base of the digits in a list of values or a .truth file.",
    ),
    click.option(
        "--inputs",
        type=_COUNT,
        metavar="N",
        help="How many inputs a list or table has: in a table of rows, its first N columns.",
    ),
    click.option(
        "--outputs",
        type=_COUNT,
        metavar="N",
        help="How many outputs a list or table has: in a table of rows, its last N columns.",
    ),
    click.option(
        "--bit-order",
        type=click.Choice(BIT_ORDERS),
        help="Which bit the first of the columns without names is.  "
        "[default: lsb-first in a PLA, else msb-first]",
    ),
    click.option(
        "--unlisted",
        type=click.Choice(UNLISTED),
        help="The outputs for inputs that a list or a table of rows leaves out.  "
        "[default: dont-care]",
    ),
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options, which reach the command as the one argument `reading`."""

    @wraps(command)
    def gathered(**arguments: Any) -> None:
        given = {field.name: arguments.pop(field.name) for field in fields(ReadOptions)}
        command(**arguments, reading=ReadOptions(**given))

    decorated: Callable[..., None] = gathered
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def load(path: Path, reading: ReadOptions = DEFAULTS, *, quiet: bool = False) -> Source:
    """The function in a file. Unless `quiet`, say what was read and what was assumed."""
    extension = path.suffix.lower()
    if extension not in READABLE:
        raise CircuitError(
            f"only these kinds of file can be read: {', '.join(READABLE)}", str(path)
        )
    read = _read_verilog if extension in VERILOG_EXTENSIONS else read_function
    source = read(path, reading)
    if not quiet:
        for line in (f"read {source.summary}", *source.remarks):
            notices.print(f"{path}: {line}")
    return source


def _read_verilog(path: Path, reading: ReadOptions) -> Source:
    from tttchip.flow.read.elaborate import elaborate  # only Verilog needs Yosys

    return Source(elaborate([path], top=reading.top).circuit)
