"""A bad file is refused with its name, the line and the cause."""

from itertools import combinations, islice

import pytest
from circuit_samples import seeded_circuit
from function_files import NETLISTS, table_in, written
from hypothesis import given
from hypothesis import strategies as st

from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.limits import MAX_COVERED_ROWS, MAX_FILE_BYTES, MAX_GATES
from tttchip.logic.formats import read_circuit, read_function, read_specification

READ = (*NETLISTS, ".pla", ".truth", ".txt", ".csv", ".tsv")
CHAIN = "chain 1\ninputs a b\n"
BLIF = ".inputs a b\n.outputs y\n"
AND = BLIF + ".names a b y\n11 1\n"
BENCH = "INPUT(a)\nOUTPUT(y)\n"
PLA = ".i 2\n.o 1\n"
DOUBLING = "".join(f".model m{k}\n.subckt m{k + 1}\n.subckt m{k + 1}\n" for k in range(40))

BAD_FILES = [
    (".chain", "inputs a\n", 1, "expected 'chain 1'"),
    (".chain", "chain 4\n", 1, "format version 4"),
    (".chain", CHAIN + "t = a + b\n", 3, "expected a gate"),
    (".chain", CHAIN + "t = a & t\n", 3, "'t' is undriven"),
    (".chain", CHAIN + "a = a & b\n", 3, "'a' is driven twice"),
    (".chain", CHAIN + "0 = a & b\n", 3, "0 is the constant"),
    (".chain", CHAIN + '"\\ud800" = a & b\n', 3, "not a valid quoted name"),
    (".chain", CHAIN + "t = a & b\ninputs c\n", 4, "before the first gate"),
    (".chain", CHAIN + "output y = a\noutput y = b\n", 4, "'y' is driven twice"),
    (".chain", CHAIN + "output y = a\n", 3, "cut short"),
    (".chain", CHAIN + "end\n", 3, "no outputs"),
    (".chain", CHAIN + "output y = a\nend\nend\n", 5, "after 'end'"),
    (".blif", "hello\n", 1, "expected a statement"),
    (".blif", "# only this\n", None, "no model"),
    (".blif", BLIF, 2, "'y' is undriven"),
    (".blif", BLIF + ".names a t y\n11 1\n", 3, "'t' is undriven"),
    (".blif", BLIF + ".names a y\n1 1\n.names b y\n1 1\n", 5, "twice: here and on line 3"),
    (".blif", BLIF + ".names b a\n1 1\n", 3, "also an input"),
    (".blif", BLIF + ".names a t y\n11 1\n.names y t\n0 1\n", 5, "loop through 'y', 't'"),
    (".blif", BLIF + ".names a b y\n1 1\n", 4, "expected 2 of 0, 1 or -"),
    (".blif", BLIF + ".names a b y\n11 1\n00 0\n", 5, "both 0 and 1"),
    (".blif", BLIF + ".latch a y re b 0\n", 3, "holds state"),
    (".blif", BLIF + ".gate nand2 A=a B=b O=y\n", 3, "needs its library"),
    (".blif", BLIF + ".subckt absent a=a\n", 3, "'absent' is not defined"),
    (".blif", BLIF + ".subckt n q=a\n.model n\n", 3, "no port 'q'"),
    (".blif", BLIF + ".names a \\\n", 3, "cut short"),
    (".blif", BLIF + ".end\n.names y\n", 4, "after .end"),
    (".blif", BLIF + ".search absent.blif\n", 3, "no such file"),
    (".blif", AND + ".exdc\n.names a b\n1-\n", 7, "lacks its output, since 'b' is an input"),
    (".blif", AND + ".exdc\n.names a b\n1 1\n", 6, "lacks its output"),
    (".blif", AND + ".exdc\n.names a b y\n10 -\n", 7, "'.names a b y' and '1- 1'"),
    (".blif", AND + ".exdc\n.names a b z\n10 1\n", 6, "'z' is not an output"),
    (".blif", ".model m\n.subckt m\n", 2, "holds itself"),
    (".blif", DOUBLING + ".model m40\n", 57, "too many nets"),
    (".bench", BENCH + "y = AND(a, a\n", 3, "expected INPUT(a)"),
    (".bench", BENCH + "y = MAJ(a, a, a)\n", 3, "unknown gate 'MAJ'"),
    (".bench", BENCH + "y = NOT(a, a)\n", 3, "must be 1, not 2"),
    (".bench", BENCH + "y = AND()\n", 3, "at least one input"),
    (".bench", BENCH + "y = DFF(a)\n", 3, "holds state"),
    (".bench", BENCH + "y = LUT (a)\n", 3, "has a table"),
    (".bench", BENCH + "y = LUT 0x1f (a, a)\n", 3, "too long"),
    (".bench", BENCH + "y = AND(a, y)\n", 3, "loop through 'y'"),
    (".bench", BENCH + "INPUT(a)\n", 3, "two inputs are named 'a'"),
    (".bench", "INPUT(a)\n", None, "no outputs"),
    (".bench", "INPUT(a)\n" * 100_001, 100_001, "too many inputs"),
    (".aag", "aag 1 1 0\n", 1, "expected 'aag M I L O A'"),
    (".aag", "aag 1 0 1 1 0\n2 3\n2\n", 1, "holds state"),
    (".aag", "aag 1 1 0 0 0 1\n2\n2\n", 1, "properties"),
    (".aag", "aag 999999999 1 0 1 999999998\n", 1, "too many gates"),
    (".aag", "aag 2 1 0 1 1\n2\n4\n", None, "cut short"),
    (".aag", "aag 1 1 0 1 0\n2\n4\n", 3, "beyond the header's M"),
    (".aag", "aag 2 1 0 1 0\n2\n4\n", 3, "'4' is undriven"),
    (".aag", "aag 1 1 0 1 0\n3\n2\n", 2, "must be even"),
    (".aag", "aag 2 1 0 1 1\n2\n4\n4 2 5\n", 4, "loop"),
    (".aag", "aag 2 1 0 1 0\n2\n2\n4 2 2\n", 4, "the name of a port"),
    (".aig", "aig 3 2 0 1 1\n6\n\x01", None, "cut short"),
    (".aig", "aig 3 2 0 1 1\n6\n\x07\x01", None, "damaged"),
    (".aig", "aig 9 2 0 1 1\n6\n\x01\x01", 1, "sum of I, L and A"),
    (".aig", "aig 3 2 0 1 1\r\n6\r\n\x01\x01", 1, "converting its line ends"),
    (".pla", "01 1\n", 1, "expected .i and .o"),
    (".pla", ".i two\n", 1, "expected a number"),
    (".pla", PLA + ".i 3\n", 3, "also given on line 1"),
    (".pla", PLA + ".type x\n", 3, ".type must be"),
    (".pla", ".mv 3 1 3 2\n", 1, "two-valued"),
    (".pla", PLA + ".mv 3 2 1\n", 3, "one or the other"),
    (".pla", ".mv 2 0 2 1\n00 1\n", 2, "expected 10, 01 or 11"),
    (".pla", PLA + ".kiss\n", 3, "two-valued"),
    (".pla", PLA + "01\n", 3, "cut short"),
    (".pla", PLA + "0 1\n1 1\n", 3, "expected 2 inputs and 1 outputs"),
    (".pla", PLA + "0 11\n", 3, "expected 2 inputs and 1 outputs"),
    (".pla", PLA + "0z 1\n", 3, "found 'z'"),
    (".pla", PLA + ".ilb a b c\n", 3, "has 3 names"),
    (".pla", PLA + ".ilb a a\n", 3, "two ports are named 'a'"),
    (".pla", PLA + "-- -\n", None, "nothing is specified"),
    (".pla", PLA + ".e\n11 1\n", 4, "after .e"),
    (".pla", PLA + ".type fr\n1- 1\n00 0\n-0 0\n", 6, "'10', output 'y[0]' is 1 on line 4 and 0"),
    (".pla", ".i 21\n.o 1\n", None, "the limit is 20"),
    (".pla", ".i 5000\n", 1, "too many inputs"),
    (".pla", f".i 60\n.o 1\n.type fr\n{'-' * 60} 1\n", None, "too many inputs for a whole"),
    (".pla", ".i 20\n.o 500\n", None, "too many bits"),
    (".truth", "0110\n011\n", 2, "the first has 4"),
    (".truth", "011\n", 1, "not a power of two"),
    (".truth", "01g0\n", 1, "found 'g'"),
    (".truth", "0" * 2**21, 1, "the limit is 20"),
    (".truth", "01\0\0", None, "not a text file"),
    (".xls", "01\n", None, "can be read: .chain"),
    *((extension, " \n", None, "empty") for extension in READ),
]


@pytest.mark.parametrize(
    ("extension", "text", "line", "cause"), BAD_FILES, ids=[f"{b[0]} {b[3]}" for b in BAD_FILES]
)
def test_a_bad_file(tmp_path, extension, text, line, cause):
    path = tmp_path / f"bad{extension}"
    path.write_text(text)
    with pytest.raises(CircuitError) as caught:
        read_specification(path)
    assert cause in caught.value.cause
    assert (caught.value.file, caught.value.line) == (str(path), line)


def test_a_file_past_the_size_limit(tmp_path):
    with (tmp_path / "huge.blif").open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(CircuitError, match="the limit is 256 MiB"):
        read_circuit(tmp_path / "huge.blif")


def test_a_pla_whose_cubes_cover_too_many_rows_gets_no_table(tmp_path):
    def with_cubes(count):
        pins = islice(combinations(range(20), 4), count)
        cubes = ("".join("-1"[n in each] for n in range(20)) + " 1\n" for each in pins)
        (tmp_path / "dense.pla").write_text(".i 20\n.o 1\n" + "".join(cubes))
        return read_function(tmp_path / "dense.pla")

    assert with_cubes(9).table
    assert with_cubes((MAX_COVERED_ROWS >> 16) + 1).table is None


def test_wide_gates_count_against_the_gate_limit(tmp_path):
    operands = ", ".join("ab" * 500)
    gates = "".join(f"t{k} = XOR({operands})\n" for k in range(MAX_GATES // 999 + 1))
    (tmp_path / "wide.bench").write_text(f"INPUT(a)\nINPUT(b)\nOUTPUT(a)\n{gates}")
    with pytest.raises(CircuitError, match="too many gates"):
        read_circuit(tmp_path / "wide.bench")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.truth", "01", "holds no circuit"),
        ("a.pla", PLA + ".type fr\n11 1\n11 0", "contradiction"),
    ],
)
def test_a_file_that_gives_no_circuit(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(CircuitError, match=cause):
        read_circuit(tmp_path / name)


@pytest.mark.parametrize("extension", READ)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_in_one_line(extension, data):
    tables = {
        ".pla": b".i 2\n.o 2\n.ilb a b\n.type fr\n.p 2\n1- 10\n00 -1\n.e\n",
        ".truth": b"0110",
        ".txt": b"int s[4] = {0x3, 0x0, 0x1, 0x2}; // an S-box",
        ".csv": b'Title\n"a[1..0]",,b,|,y\n0,x,1,|,0\n1,0,0,|,-\n',
        ".tsv": b"x\ty\n0\tc\n1\t5\n",
    }
    whole = tables.get(extension) or written(extension, seeded_circuit(1, "abc", 6), "m", ())
    start = data.draw(st.integers(0, len(whole)))
    end = data.draw(st.integers(start, start + 8))
    message = ""
    try:
        table_in(extension, whole[:start] + data.draw(st.binary(max_size=4)) + whole[end:])
    except CircuitError as error:
        message = str(error)
    assert message.isprintable()
