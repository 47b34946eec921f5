"""Tables for the manual."""

from collections.abc import Iterable, Sequence


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str | int | None]]) -> str:
    """A column that has a number in it is set to the right."""
    table = list(rows)
    rule = [
        "---:" if any(isinstance(cell, int) for cell in column) else "---"
        for column in zip(*table, strict=True)
    ]
    cells = [
        [f"{cell:,}" if isinstance(cell, int) else cell or "" for cell in row] for row in table
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, rule, *cells))
