"""What the benchmarks have found at their best: each offers its results to examples/.

A circuit that was made from a function alone is kept there, once it is as small as the published
one. Of a circuit that was made from someone else's, only the figure and the command are kept.
"""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple, NotRequired, TypedDict

from bench.command import TTTCHIP, measure
from scripts.markdown import markdown
from tttchip.logic.core.affine import and_count, probed_sums
from tttchip.logic.core.columns import counting_columns
from tttchip.logic.core.network import Network
from tttchip.logic.files import write_atomically
from tttchip.logic.formats import read_cells, read_notes

EXAMPLES = Path(__file__).parents[1] / "examples"
LEDGER = EXAMPLES / "records.json"


class Contest(NamedTuple):
    """Functions that others have minimized in one basis. `folder` is where circuits are kept."""

    title: str
    basis: str
    source: str  # of the published counts, with its date
    folder: str | None = None
    lead: str = "fewer"  # what a count below the published one is called


_JOHN = "as stated in the S-box sources of Openwall's John the Ripper"
_NIST = "NIST's `usnistgov/Circuits`"
CONTESTS = {
    "des-lut3": Contest("DES S-boxes", "lut3", f"Y. Sovyn, 2024, {_JOHN}", "sboxes"),
    "des-bitslice": Contest("DES S-boxes", "bitslice", f"Roman Rusakov, 2011, {_JOHN}", "sboxes"),
    "linear": Contest("Linear layers", "xor", f"{_NIST}, 2021, and 2026 for AES", "linear"),
    "iwls-2022": Contest(
        "IWLS functions", "aig", "the best of all teams in the contests of 2022 to 2025", "iwls"
    ),
    "aes-sbox": Contest(
        "The AES S-box",
        "xag",
        f"{_NIST}, 2026. Its ANDs invert nothing, and ours may invert their inputs",
        "sboxes",
        lead="other rules",
    ),
    "epfl": Contest("EPFL circuits", "lut6", "`lsils/benchmarks`, commit 82d8cc6, 2026"),
}


class Record(TypedDict):
    """A kept circuit has its command in its file, and here the `digest` of its function."""

    cells: int
    published: int
    digest: NotRequired[str]
    command: NotRequired[str]


def ledger() -> dict[str, dict[str, Record]]:
    records: dict[str, dict[str, Record]] = json.loads(LEDGER.read_bytes())
    return records


def kept_file(contest: str, case: str) -> Path | None:
    _, basis, _, folder, _ = CONTESTS[contest]
    return EXAMPLES / folder / f"{case}-{basis}.chain" if folder else None


def command_of(path: Path) -> str:
    """The last one that a circuit's notes name."""
    return [note for note in read_notes(path) if note.startswith("tttchip ")][-1]


def digest_of(circuit: Network) -> str:
    """Of its matrix if it is affine, else of its whole table. Outside data can't be committed."""
    width = len(circuit.inputs)
    columns = (
        circuit.evaluate(counting_columns(width), 1 << width)
        if and_count(circuit)
        else probed_sums(circuit)
    )
    return hashlib.sha256(" ".join(map(hex, [width, *columns])).encode()).hexdigest()[:16]


def offer(contest: str, case: str, published: int, source: Path, result: Path) -> bool:
    """Whether this `.chain` file, which was made from `source`, is a new record."""
    circuit, records = read_cells(result), ledger()
    known = records.setdefault(contest, {}).get(case)
    if circuit.size > (known["cells"] - 1 if known else published):
        return False
    record = Record(cells=circuit.size, published=published)
    if path := kept_file(contest, case):
        measure(TTTCHIP, "equiv", result, source)
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, result.read_bytes())
        record["digest"] = digest_of(circuit)
    else:
        record["command"] = command_of(result)
    records[contest][case] = record
    write_atomically(LEDGER, f"{json.dumps(records, indent=1, sort_keys=True)}\n".encode())
    return True


def totals(contest: str) -> tuple[int, int]:
    """Of our cells, and of the published ones."""
    records = ledger()[contest].values()
    return sum(each["cells"] for each in records), sum(each["published"] for each in records)


def _section(contest: str, records: dict[str, Record]) -> str:
    title, basis, source, _, lead = CONTESTS[contest]
    rows = []
    for case, record in records.items():
        path = kept_file(contest, case)
        made = f"[circuit]({path.relative_to(EXAMPLES)})" if path else f"`{record['command']}`"
        mark = lead if record["cells"] < record["published"] else ""
        rows.append((f"`{case}`", record["cells"], record["published"], mark, made))
    table = markdown(("function", "our cells", "published", "", "made by"), rows)
    return f"## {title} in `{basis}`\n\nPublished counts: {source}.\n\n{table}"


def record_tables() -> str:
    records = ledger()
    return "\n".join(_section(name, records[name]) for name in CONTESTS if name in records)
