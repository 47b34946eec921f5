"""The README's figures, from the same stored results as the pages that it links to."""

import json
from statistics import geometric_mean

from bench import cells_table, large_tables, linear_tables, records
from scripts.markdown import markdown
from tttchip.logic.core.affine import and_count
from tttchip.logic.formats import read_cells


def headline_table() -> str:
    lut3, bitslice, sbox = map(records.totals, ("des-lut3", "des-bitslice", "aes-sbox"))
    ands = and_count(read_cells(records.EXAMPLES / "sboxes/aes-sbox-xag.chain"))
    cells, large = cells_table.stored(), large_tables.stored()["aig"]
    seconds = max(run["seconds"] for run in large.values())
    area = geometric_mean(run["ours"] / run["abc"] for run in cells["runs"]["sky130"].values())
    xors = json.loads(linear_tables.RESULT.read_bytes())["60"]["aes"]["gates"]
    rows = [
        (
            "the [DES S-boxes](examples/README.md) in three-input tables",
            str(lut3[0]),
            f"{lut3[1]}, the least that we found published",
        ),
        ("the same in AND, OR, XOR, AND-NOT and NOT", str(bitslice[0]), f"{bitslice[1]}, likewise"),
        (
            "AES [MixColumns](docs/minimize/linear.md) in XORs, 60 s",
            str(xors),
            f"{linear_tables.CASES['aes'].in_2026}, NIST's list of 2026",
        ),
        (
            f"the AES S-box from its table, with {ands} ANDs and free inversions",
            str(sbox[0]),
            f"{sbox[1]} on that list, whose ANDs invert nothing",
        ),
        (
            f"[SKY130 area](docs/minimize/libraries.md) of 13 circuits, {cells['seconds']} s each",
            f"{area:.2f}",
            "1, ABC's best effort",
        ),
        (
            f"{len(large)} large [EPFL circuits](docs/minimize/large.md) in ANDs, {seconds} s each",
            f"{large_tables.mean_ratio():.2f}",
            "1, ABC's `&deepsyn`",
        ),
    ]
    return markdown(("on one core; ratios are geometric means", "tttchip", "to compare"), rows)
