"""What the minimizer is measured on. The files are outside data, in a folder of the user's."""

import csv
from pathlib import Path
from typing import NamedTuple

from tttchip.hdl.records.specs import TARGETS


class Suite(NamedTuple):
    """`sources` are targets, or patterns of files under the data folder.

    `published` has the best cost that we found in print for each file, or names the column of the
    `records.tsv` beside them that does.
    """

    title: str
    basis: str
    seconds: int
    sources: tuple[str, ...]
    published: tuple[int, ...] | str = ()
    beside_abc: bool = True


_DES = ("sboxes/des?.txt",)
_FEWEST_ANDS = "and=100,xor=1,xnor=1,not=1"

SUITES = {
    "chip": Suite("the chip", "gates", 20, ("chip",)),
    "nand": Suite("the chip", "nand", 20, ("chip",)),
    "flat": Suite("all nine outputs", "gates", 20, ("flat",)),
    "lut4": Suite("all nine outputs", "lut4", 20, ("flat",)),
    "iwls-aig": Suite("ten IWLS functions", "aig", 10, ("iwls/*.truth",), "record_aig"),
    "iwls-2022": Suite(
        "the 100 of IWLS 2022", "aig", 15, ("iwls-2022/*.truth",), "record_aig", beside_abc=False
    ),
    "des-lut3": Suite("DES S-boxes", "lut3", 10, _DES, (23, 22, 24, 17, 23, 22, 23, 23)),
    "des-bitslice": Suite("DES S-boxes", "bitslice", 10, _DES, (49, 44, 46, 33, 48, 46, 46, 41)),
    "present": Suite("PRESENT S-box", _FEWEST_ANDS, 4, ("sboxes/present.txt",)),
}


def cases(suite: Suite, data: Path | None, iwls: Path | None) -> dict[str, int | None]:
    """Each source that is at hand, with its published cost. `iwls` stands for `data/iwls`."""
    found: list[str] = []
    for source in suite.sources:
        folder, _, pattern = source.partition("/")
        if source in TARGETS:
            found.append(source)
        elif place := iwls if folder == "iwls" and iwls else data and data / folder:
            found += map(str, sorted(place.glob(pattern)))
    if isinstance(suite.published, str):
        return {path: _contest_best(Path(path), suite.published) for path in found}
    known = suite.published if len(suite.published) == len(found) else [None] * len(found)
    return dict(zip(found, known, strict=True))


def _contest_best(path: Path, column: str) -> int | None:
    if not (records := path.with_name("records.tsv")).exists():
        return None
    with records.open(newline="") as stream:
        table = csv.DictReader(stream, delimiter="\t")
        rows = (row for row in table if Path(next(iter(row.values()))).stem == path.stem)
        return next((int(row[column]) for row in rows if column in row), None)
