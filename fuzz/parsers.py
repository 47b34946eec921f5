"""Coverage-guided fuzzing of our parsers. It needs `pip install atheris`, and is not run in CI.

    python -m fuzz.parsers TARGET [-max_total_time=60 and other options of libFuzzer]

A finding is a hang, any exception but our own, an error of several lines, or a circuit that changes
when it is written and read again. Corpora and findings go to build/fuzz/.
"""

import io
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tttchip"]):
    from tttchip.logic.errors import CircuitError
    from tttchip.logic.formats import CIRCUIT_READERS, SPECIFICATION_READERS, WRITERS
    from tttchip.sim.check.ports import Ports
    from tttchip.solver.errors import GameError
    from tttchip.solver.notation import draw_board, parse_board
    from tttchip.solver.search.puzzle import GOAL, parse_puzzle
    from tttchip.solver.search.tree import read_tree

SEED_CHAIN = b"""chain 1
note seed
inputs x[0] x[1] "a b"
p = x[0] ^ ~x[1]
q = ~p & "a b"  # a comment
r = q left 0
output y = ~r
output z = p
end
"""
SEEDS = {
    "pla": [
        b".i 3\n.o 2\n.ilb a b c\n.ob y z\n.type fdr\n.p 3\n1-0 10\n011|-1\n002 ~4\n.e\n",
        b".i 24\n.o 1\n.type fr\n" + b"01" * 11 + b"-- 1\n" + b"0" * 24 + b" 0\n",
    ],
    "truth": [b"01101001\n1110-000\n"],
    "blif": [
        b".model t\n.inputs a \\\nb\n.outputs y\n.subckt n p=a q=y\n.exdc\n.names b y\n1 1\n.end\n"
        b".model n\n.inputs p\n.outputs q\n.conn p r\n.names p r p q\n0-1 0\n.end\n"
    ],
    "bench": [b"INPUT(a)\nOUTPUT(y)\nt = LUT 0x96 (a, a, vdd)\ny = MUX(a, t, u)\nu = gnd\n"],
    "board": [b"xo./.x./..o", b" X | O |\n---+---+---\n   |   |\n---+---+---\n 7 | 8 | 9"],
    "tree": [b"[[3, 12.5], [[2, -4], 1e3]]"],
    "puzzle": [b"724/5_6/831"],
    "ports": [b"x[1:0], y\nx[0]\nx[1]\ny_1\ny_2\nz"],
}


def circuit_file(extension: str, data: bytes) -> None:
    circuit = CIRCUIT_READERS[extension](data)
    # Any columns will do for comparing; these differ from one input to the next.
    columns = [hash((port, 0)) % 2**60 for port in range(len(circuit.inputs))]
    for written, write in WRITERS.items():
        text = write(circuit, "fuzzed", ())
        if written in CIRCUIT_READERS:
            try:
                again = CIRCUIT_READERS[written](text)
            except CircuitError as error:
                raise AssertionError(f"our own {written} file is refused: {error}") from None
            assert again.evaluate(columns, 60) == circuit.evaluate(columns, 60)
    if len(circuit.inputs) <= 8 or extension == ".pla":
        assert not SPECIFICATION_READERS[extension](data).wrong_cases(circuit)


def truth(data: bytes) -> None:
    groups = SPECIFICATION_READERS[".truth"](data).groups
    assert not any(group.ones & group.zeros for group in groups)


def board(data: bytes) -> None:
    position = parse_board(data.decode(errors="surrogateescape"))
    assert position.board.is_playable
    assert parse_board(draw_board(position.board, mover=position.mover)) == position


def tree(data: bytes) -> None:
    assert read_tree(io.BytesIO(data)).leaves()


def puzzle(data: bytes) -> None:
    assert sorted(parse_puzzle(data.decode(errors="surrogateescape"))) == sorted(GOAL)


def ports(data: bytes) -> None:
    words, *names = data.decode(errors="replace").split("\n")
    assert set(Ports(names, "input").select(words, "--mover", range(1, 10))) <= set(names)


TARGETS: dict[str, Callable[[bytes], None]] = {
    **{extension[1:]: partial(circuit_file, extension) for extension in CIRCUIT_READERS},
    **{target.__name__: target for target in (truth, board, tree, puzzle, ports)},
}


def attempt(target: str, data: bytes) -> None:
    try:
        TARGETS[target](data)
    except (CircuitError, GameError) as error:
        assert "\n" not in str(error)


def seeded_corpus(target: str) -> Path:
    seeds = list(SEEDS.get(target, ()))
    if write := WRITERS.get(f".{target}"):
        seeds.append(write(CIRCUIT_READERS[".chain"](SEED_CHAIN), "seed", ["a note"]))
    corpus = Path("build", "fuzz", target)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed{number}").write_bytes(seed)
    return corpus


def main() -> None:
    program, target, *options = [*sys.argv, ""] if len(sys.argv) == 1 else sys.argv
    if target not in TARGETS:
        sys.exit(f"usage: python -m fuzz.parsers {'|'.join(TARGETS)} [options of libFuzzer]")
    corpus = seeded_corpus(target)
    defaults = ["-max_total_time=60", "-max_len=1024", "-timeout=20", f"-artifact_prefix={corpus}-"]
    atheris.Setup([program, str(corpus), *defaults, *options], partial(attempt, target))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
