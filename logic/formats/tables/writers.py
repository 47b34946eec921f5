"""A function as a PLA or a `.truth` file. A specification keeps its don't-cares there."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from tttchip.logic.core.columns import counting_columns, transpose
from tttchip.logic.core.cover import Cover, Cube, Terms, cover_of, irredundant, two_levels
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.interface import Interface
from tttchip.logic.core.network import Network
from tttchip.logic.core.specification import Specification
from tttchip.logic.formats.names import port_names
from tttchip.logic.formats.tables.whole import check_whole_table, specification_of, truth_tables
from tttchip.logic.formats.text import encode, note_lines


def write_pla(
    function: Network | Specification, name: str = "circuit", notes: Sequence[str] = ()
) -> bytes:
    """A cover's cubes, or the rows in which an output is 1, or with don't-cares every care row."""
    if not function.inputs:
        raise CircuitError("a PLA needs at least one input")
    left = column_order(function.inputs, function.interface, is_input=True)
    right = column_order(function.output_names, function.interface, is_input=False)
    if isinstance(function, Network) and (cover := _cover(function)):
        kind, rows = _cubes(cover, left, right)
    else:
        kind, rows = _rows(_as_table(function), left, right)
    ilb, ob = port_names(
        [function.inputs[n] for n in left],
        [function.output_names[n] for n in right],
        lambda c: c.isprintable() and not c.isspace() and c != "#",
    )
    lines = [f"# {note}" for note in note_lines([name, *notes])]
    lines += [f".i {len(ilb)}", f".o {len(ob)}", f".ilb {' '.join(ilb)}", f".ob {' '.join(ob)}"]
    return encode([*lines, f".type {kind}", f".p {len(rows)}", *rows, ".e"])


def _cover(network: Network) -> Cover | None:
    """Its own, or any gates that happen to be one, or one from its table if that is shorter."""
    if own := two_levels(network) or cover_of(network, False):
        return own
    tables, terms = truth_tables(network), Terms()
    for output, table in enumerate(tables):
        for cube in irredundant(table, table, len(network.inputs))[0]:
            terms[cube] = terms.get(cube, 0) | 1 << output
    return Cover(terms, len(tables)) if len(terms) < reduce(or_, tables).bit_count() else None


def _cubes(cover: Cover, left: Sequence[int], right: Sequence[int]) -> tuple[str, list[str]]:
    kind, marks = ("r", "~0") if cover.inverted else ("f", "01")
    rows = []
    for cube, outputs in (cover.terms or {Cube(): 0}).items():  # ABC needs a row
        signs, ends = cube.signs(len(left)), (marks[outputs >> n & 1] for n in right)
        rows.append(f"{''.join(signs[n] for n in left)} {''.join(ends)}")
    return kind, sorted(rows)


def _rows(spec: Specification, left: Sequence[int], right: Sequence[int]) -> tuple[str, list[str]]:
    outputs = [_signs(spec.groups[n].ones, spec.groups[n].zeros, spec.cases) for n in right]
    inputs = [_bits(spec.views[0][n], spec.cases) for n in left]
    signs = "".join([*inputs, " " * spec.cases, *outputs])
    rows = [signs[case :: spec.cases] for case in range(spec.cases)]
    if spec.cases < 1 << len(spec.inputs) or any("-" in signs for signs in outputs):
        return "fr", rows
    return "f", [row for row in rows if "1" in row[len(inputs) :]] or rows[:1]


def pla_caveat(network: Network) -> str | None:
    if cover := two_levels(network):
        return "lists the 0s, as its .type r says; ABC ignores that" if cover.inverted else None
    return holds_no_cells(network)


def write_truth(
    function: Network | Specification, name: str = "circuit", notes: Sequence[str] = ()
) -> bytes:
    """In binary, as the IWLS contests have it. The format has no place for names or notes."""
    spec = _as_table(function)
    check_whole_table(len(spec.inputs), len(spec.outputs))
    lines = [_signs(group.ones, group.zeros, spec.cases) for group in spec.groups]
    size = 1 << len(spec.inputs)
    if spec.cases != size or list(spec.views[0]) != counting_columns(len(spec.inputs)):
        cases = {row: case for case, row in enumerate(transpose(spec.views[0], spec.cases))}
        order = [cases.get(row, spec.cases) for row in range(size)]
        lines = ["".join(map(f"{line}-".__getitem__, order)) for line in lines]
    return encode(line[::-1] for line in lines)


def column_order(names: Sequence[str], interface: Interface | None, is_input: bool) -> list[int]:
    """The places of some ports, in the order of their columns: as declared, top bit first."""
    ports = (port for port in (interface.ports if interface else ()) if port.is_input == is_input)
    declared = (bit for port in ports for bit in port.bits[::-1])
    columns = {name: column for column, name in enumerate(declared)}
    return sorted(range(len(names)), key=lambda place: columns.get(names[place], 0))


def holds_no_cells(network: Network) -> str:
    return "holds the function as a table, and none of the cells"


def _as_table(function: Network | Specification) -> Specification:
    if not isinstance(function, Specification):
        return specification_of(function)
    plain = [((0, output),) for output in range(len(function.outputs))]
    if [group.members for group in function.groups] != plain:
        raise CircuitError("this specification is a relation, which no table can hold")
    return function


def _bits(column: int, cases: int) -> str:
    return f"{column:0{cases}b}"[::-1]


def _signs(ones: int, zeros: int, cases: int) -> str:
    """A sign for each case. Read as hexadecimal, bits lie apart and can be added digit by digit."""
    digits = int(_bits(ones, cases), 16) + 2 * int(_bits(zeros, cases), 16)
    return f"{digits:0{cases}x}".translate(str.maketrans("02", "-0"))
