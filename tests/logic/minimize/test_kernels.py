"""What each kernel leaves in the annealer's memory after one move, against a plain slow version."""

import ctypes
import math
import random
from dataclasses import replace
from itertools import combinations

import pytest
from circuit_samples import seeded_circuit
from minimizing import first_circuit

from tttchip.hdl.records import load_record
from tttchip.hdl.records.specs import chip_spec
from tttchip.logic.basis import BASES, parse_basis
from tttchip.logic.core.columns import apply_cell
from tttchip.logic.core.interface import vector
from tttchip.logic.core.library import GATES
from tttchip.logic.core.timing import delay
from tttchip.logic.formats import tabulate
from tttchip.logic.formats.tables.whole import specification_of
from tttchip.logic.mapping.deadlines import Deadlines
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.anneal.annealer import Annealer
from tttchip.logic.minimize.anneal.gates.endings import MAX_PAIRED
from tttchip.logic.minimize.anneal.gates.plan import BY_WIRE
from tttchip.logic.minimize.anneal.gates.unate import UNLISTED
from tttchip.logic.minimize.anneal.net import layout
from tttchip.logic.minimize.anneal.net.care import ONES, ZEROS
from tttchip.logic.minimize.anneal.net.simulate import PLAIN
from tttchip.logic.minimize.anneal.settings import PRICE_UNIT
from tttchip.logic.minimize.anneal.simd import LANES
from tttchip.logic.minimize.problem import Problem

CIRCUIT = seeded_circuit(3, vector("a", 9), 70)
SMALL = load_record("small")
WHOLE = specification_of(CIRCUIT)
CARES = [random.Random(n).getrandbits(WHOLE.cases) for n in range(len(WHOLE.groups))]
SPEC = replace(
    WHOLE,
    groups=tuple(
        group._replace(ones=group.ones & care, zeros=group.zeros & care)
        for group, care in zip(WHOLE.groups, CARES, strict=True)
    ),
)
SKY130 = parse_basis("sky130")
OTHERS = "and=10,xor=1,not=0", "nor=2,xnor=3", "sky130", "gf180:aoi21", "7400:nand2"
EVERY_BASIS = [
    *(basis for basis in BASES.values() if basis.name != "xor"),
    *map(parse_basis, OTHERS),
]


def begun(spec=SPEC, basis=GATES, start=CIRCUIT, limit=None):
    annealer = Annealer(spec, basis, start)
    if limit:
        annealer.keep_to(Deadlines([limit] * len(spec.outputs)))
    annealer.begin(1)
    return annealer


def rows_at(net, address, words=None):
    return int.from_bytes(ctypes.string_at(int(address), 8 * (words or net.tables.words)), "little")


class Plain:
    """A copy of the graph and of what it must do, in Python's integers."""

    def __init__(self, net):
        self.all_rows = (1 << 64 * net.tables.words) - 1
        self.inputs = [
            rows_at(net, net.tables.address[PLAIN, n]) for n in range(net.graph.first_gate)
        ]
        self.gates = {
            gate: (
                int(net.graph.function[gate]),
                net.graph.fanin[gate, : net.graph.arity[gate]].tolist(),
            )
            for gate in net.graph.order[: net.graph.gates].tolist()
        }
        self.outputs = net.graph.output[: net.graph.outputs].tolist()
        self.groups = [
            (
                [
                    (64 * net.tables.span * view, out)
                    for view, out in net.groups.member[first:end].tolist()
                ],
                *(
                    rows_at(
                        net, net.groups.wanted + (2 * n + side) * net.tables.stride, net.tables.span
                    )
                    for side in (0, 1)
                ),
            )
            for n in range(net.groups.count)
            for first, end in [net.groups.first_member[n : n + 2]]
        ]

    def literal(self, values, literal):
        return values[literal >> 1] ^ self.all_rows * (literal & 1)

    def values(self, root=None, inverted_in=0):
        values = dict(enumerate(self.inputs))
        for gate, (table, pins) in self.gates.items():
            columns = [self.literal(values, pin) for pin in pins]
            value = apply_cell(table & (1 << (1 << len(pins))) - 1, columns, self.all_rows)
            values[gate] = value ^ inverted_in * (gate == root)
        return values

    def wrong(self, values):
        wrong = 0
        for members, zeros, ones in self.groups:
            value = 0
            for shift, output in members:
                value |= self.literal(values, self.outputs[output]) >> shift
            wrong |= ones & ~value | zeros & value
        return wrong

    def cone(self, root):
        cone = {root}
        for gate, (_, pins) in self.gates.items():
            if any(pin >> 1 in cone for pin in pins):
                cone.add(gate)
        return cone

    def mffc(self, root):
        alive = {literal >> 1 for literal in self.outputs} - {root}
        for gate, (_, pins) in reversed(self.gates.items()):
            if gate in alive:
                alive |= {pin >> 1 for pin in pins} - {root}
        return set(self.gates) - alive


def moves(annealer, count=120, temperature=0.6):
    """The graph before each move, and the memory after it."""
    for _ in range(count):
        before = Plain(annealer._net)
        annealer.walk(1, temperature)
        yield before, annealer._net


def care_set(net):
    return [rows_at(net, net.tables.slots + side * net.tables.stride) for side in (ZEROS, ONES)]


@pytest.mark.parametrize("basis", [GATES, BASES["lut5"], SKY130], ids=str)
def test_the_cone_the_mffc_and_the_divisors(basis):
    for before, net in moves(begun(basis=basis)):
        cone = before.cone(net.root.gate)
        assert set(net.root.cone[: net.root.cone_size].tolist()) == cone
        assert set(net.root.mffc[: net.root.mffc_size].tolist()) == before.mffc(net.root.gate)
        signals = {*range(1, net.graph.first_gate), *before.gates}
        assert set(net.root.divisor[: net.root.divisors].tolist()) == signals - cone


@pytest.mark.parametrize("basis", [GATES, BASES["lut6"], SKY130], ids=str)
def test_the_care_set_is_where_inverting_the_root_does_harm(basis):
    for before, net in moves(begun(basis=basis)):
        care = before.wrong(before.values(net.root.gate, before.all_rows))
        root = before.values()[net.root.gate]
        assert care_set(net) == [care & ~root, care & root]


def test_under_a_relation_the_root_may_change_in_all_other_rows_at_once():
    for before, net in moves(begun(chip_spec(), start=SMALL), 40):
        zeros, ones = care_set(net)
        assert not before.wrong(before.values(net.root.gate, before.all_rows & ~(zeros | ones)))
        assert before.wrong(before.values(net.root.gate, zeros | ones)) or not zeros | ones


@pytest.mark.parametrize("inputs", [6, 9, 11])  # shorter than a probe, as long, and longer
def test_listed_literals_are_those_that_are_one_on_the_probe_of_a_side(inputs):
    circuit, compared = seeded_circuit(3, vector("a", inputs), 70), 0
    annealer = begun(specification_of(circuit), start=circuit)
    plan = annealer._moves._plan
    for before, net in moves(annealer):
        values = before.values()
        literals = [
            2 * n + bit for n in net.root.divisor[: net.root.divisors].tolist() for bit in (0, 1)
        ]
        for side, rows in enumerate(care_set(net)):
            if plan.unates[side] != UNLISTED:
                probed = rows & (1 << 64 * LANES) - 1 << 64 * int(plan.probe[side])
                expected = {n for n in literals if not probed & ~before.literal(values, n)}
                assert set(plan.unate[side, : plan.unates[side]].tolist()) == expected
                compared += len(expected)
    assert compared > 100


def test_every_and_that_meets_the_care_set_is_offered():
    """With no heat and nothing to save, the lottery's odds count the one-gate replacements."""
    annealer, compared = begun(chip_spec(), BASES["aig"], express(SMALL, BASES["aig"])), 0
    plan = annealer._moves._plan
    for before, net in moves(annealer, 400, temperature=0.001):
        if net.root.mffc_size > 1 or not net.chance.total_odds or plan.ending_join == BY_WIRE:
            continue
        values, sides, pairs = before.values(), care_set(net), 0
        for side in (ZEROS, ONES):
            listed = plan.unate[side, : max(0, plan.unates[side])].tolist()
            tables = [before.literal(values, literal) for literal in listed]
            left = [table & sides[1 - side] for table in tables if not sides[side] & ~table]
            pairs += sum(not a & b for a, b in combinations(left, 2))
        if max(plan.unates[:2]) <= MAX_PAIRED:
            assert net.chance.total_odds * math.e == pytest.approx(
                pairs - 1
            )  # all but the root itself
            compared += 1
    assert compared > 10


@pytest.mark.parametrize("basis", EVERY_BASIS, ids=str)
def test_after_each_move_the_tables_are_true_and_no_row_is_wrong(basis):
    changes = 0
    for before, net in moves(begun(basis=basis), 60):
        after = Plain(net)
        values = after.values()
        assert all(
            rows_at(net, net.tables.address[PLAIN, gate]) == values[gate] for gate in after.gates
        )
        assert not after.wrong(values)
        changes += after.gates != before.gates
    assert changes > 10


@pytest.mark.parametrize("basis", EVERY_BASIS, ids=str)
def test_the_cost_and_depth_that_the_walk_keeps_are_those_of_its_circuit(basis):
    spec = tabulate(lambda row: (row & 15) * (row >> 4), inputs=8, outputs=8)
    start = express(first_circuit(Problem(spec), seed=0), basis)
    annealer = begun(spec, basis, start, limit=start.depth)
    for temperature in (0.4, 0.3, 0.2, 0.1):
        annealer.walk(5000, temperature)
        assert annealer._net.timing.longest <= start.depth
    saved = annealer.set_best_aside()
    circuit = annealer.circuit(saved)
    assert not spec.wrong_cases(circuit)
    assert circuit.depth <= start.depth
    # One tie cell serves a whole circuit, so the walk leaves it out.
    ties = sum(basis.parts_by_name[name].area for name in basis.census(circuit) if "__tie" in name)
    assert basis.cost(circuit) - ties == pytest.approx(saved.rank[1] / PRICE_UNIT, abs=0.005)
    assert basis.cost(circuit) < basis.cost(start)


@pytest.mark.parametrize(
    "basis", [parse_basis("and=16,xor=1,not=1"), BASES["lut3"], SKY130], ids=str
)
def test_a_hot_walk_stays_within_its_room(basis, monkeypatch):
    monkeypatch.setattr("tttchip.logic.minimize.anneal.annealer._ROOM", 1)
    first = begun(basis=basis)
    first.walk(2000, 0.1)
    annealer, spares = begun(basis=basis, start=first.circuit(first.set_best_aside())), set()
    for _ in range(2000):
        annealer.walk(5, 50.0)
        spares.add(annealer._net.graph.spares)
    assert 0 <= min(spares) <= 1
    after = Plain(annealer._net)
    assert not after.wrong(after.values())


@pytest.mark.parametrize("basis", [GATES, BASES["lut4"], SKY130], ids=str)
def test_a_sample_learns_the_rows_that_it_misses(basis):
    # The one row in which the operands are equal to 77 is hardly among the first 512 of 16,384.
    spec = tabulate(lambda a, b: (a < b) + 2 * (a == b == 77), inputs={"a": 7, "b": 7}, outputs=2)
    start = first_circuit(Problem(spec, basis=basis), seed=0)
    annealer = begun(spec, basis, start)
    annealer.walk(20_000, 0.15)
    assert 64 * annealer._net.tables.words < spec.cases / 4
    assert annealer._net.sample.next_row > 0
    circuit = annealer.circuit(annealer.set_best_aside())
    assert not spec.wrong_cases(circuit)
    assert circuit.cost < start.cost
    assert spec.cases >= layout.LEAST_SAMPLED_ROWS


def test_the_delay_that_the_walk_keeps_is_that_of_the_plain_model():
    spec = tabulate(lambda row: (row & 7) * (row >> 3), inputs=6, outputs=6)
    annealer = Annealer(spec, SKY130, first_circuit(Problem(spec, basis=SKY130)))
    annealer.keep_to(Deadlines([100] * 6, cell_delay=None))
    annealer.begin(1)
    for _ in range(20):
        annealer.walk(500, 0.2)
        annealer.forget_best()
        annealer.walk(0, 0.2)
        circuit = annealer.circuit(annealer.set_best_aside())
        assert annealer._net.timing.longest == pytest.approx(delay(circuit), abs=1e-6)
