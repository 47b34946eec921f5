"""Each kernel beside a plain, slow version of the same job."""

import itertools
import random

import numpy as np
import pytest

from tttchip.logic.builder import Builder
from tttchip.logic.circuit import AND, OR, XOR
from tttchip.logic.minimize.anneal import (
    candidates,
    covers,
    fines,
    matters,
    plan,
    replace,
    state,
    walk,
)
from tttchip.logic.specification import Group, Specification

CASES, INPUTS, VIEWS = 700, 12, 2  # a view is not a whole number of words, nor of blocks
ALL = (1 << CASES * VIEWS) - 1


def random_circuit(rng):
    builder = Builder(f"i{n}" for n in range(INPUTS))
    literals = list(builder.inputs)
    for _ in range(45):
        a, b = literals[-3], rng.choice(literals)
        literals.append(builder.gate(rng.choice([AND, OR, 2, XOR, XOR]), a, b ^ rng.randrange(2)))
    return builder.build({"p": literals[-1], "q": literals[-2] ^ 1, "r": literals[-3]})


class Bench:
    """A random circuit and a relation that it meets, laid out, with slow views of the state."""

    def __init__(self, seed, care_share=0.25):
        self.rng = rng = random.Random(seed)
        self.circuit = circuit = random_circuit(rng)
        views = tuple(tuple(rng.getrandbits(CASES) for _ in range(INPUTS)) for _ in range(VIEWS))
        members = [((0, 0), (1, 0)), ((0, 1), (1, 2)), ((1, 1),)]
        ports = circuit.inputs, circuit.output_names, CASES, views
        values = Specification(*ports, [Group(m, 0, 0) for m in members]).group_values(circuit)
        cares = [sum((rng.random() < care_share) << n for n in range(CASES)) for _ in members]
        groups = (Group(m, v & c, ~v & c) for m, v, c in zip(members, values, cares, strict=True))
        self.spec = Specification(*ports, tuple(groups))
        self.net, self.tables, self.rules = state.lay_out(self.spec, circuit)
        self.net.random, self.net.least_fine = seed, 1.0
        self.walk(0, 0.0)

    def walk(self, steps, temperature):
        walk.walk(self.net, self.tables, self.rules, steps, temperature)

    @property
    def gates(self):
        return self.net.order[: self.net.gates].tolist()

    def row(self, row):
        """A row of the tables as one number, without the padding after each view."""
        span = self.net.span
        views = (self.tables[row, v * span : (v + 1) * span].tobytes() for v in range(VIEWS))
        columns = (int.from_bytes(view, "little") & (1 << CASES) - 1 for view in views)
        return sum(column << v * CASES for v, column in enumerate(columns))

    def scratch(self, row):
        return self.row(self.net.capacity + row)

    def literal(self, literal):
        return self.row(literal >> 1) ^ ALL * (literal & 1)

    def simulate(self, forced=None):
        values = {signal: self.row(signal) for signal in range(self.net.first_gate)}
        for gate in self.gates:
            a, b = (values[pin >> 1] ^ ALL * (pin & 1) for pin in self.net.fanin[gate].tolist())
            values[gate] = (forced or {}).get(gate, a ^ b if self.net.is_xor[gate] else a & b)
        return values

    def wrong(self, forced=None):
        values, wrong = self.simulate(forced), 0
        outputs = [values[out >> 1] ^ ALL * (out & 1) for out in self.net.output[:3].tolist()]
        for index, group in enumerate(self.spec.groups):
            value = 0
            for view, output in group.members:
                value |= outputs[output] >> view * CASES
            ones, zeros = (int.from_bytes(r[index].tobytes(), "little") for r in self.rules[:2])
            wrong |= ones & ~value | zeros & value
        return wrong

    def roots(self):
        """Take each gate in hand in turn, as a move does."""
        for place, gate in enumerate(self.gates):
            matters.split_at(self.net, place)
            matters.simulate_flip(self.net, self.tables)
            matters.find_demand(self.net, self.tables, self.rules)
            self.net.allowance, self.net.deadline = 9.0, state.NO_LIMIT
            walk.list_divisors(self.net)
            yield gate

    def divisor_literals(self):
        signals = self.net.divisor[: self.net.divisors].tolist()
        return {
            lit: self.literal(lit) for signal in signals for lit in (2 * signal, 2 * signal + 1)
        }

    def misses(self, value):
        return self.scratch(state.ONES) & ~value | self.scratch(state.ZEROS) & value


@pytest.fixture(params=[1, 2, 3])
def bench(request):
    return Bench(request.param)


def test_laying_out_and_reading_back_keeps_the_function(bench):
    back = state.read_out(bench.net, bench.spec)
    columns = bench.spec.views[0]
    assert back.size == bench.circuit.size > 15
    assert back.evaluate(columns, CASES) == bench.circuit.evaluate(columns, CASES)


def test_the_cone_is_what_depends_on_the_root_and_is_simulated_flipped(bench):
    net = bench.net
    for root in bench.roots():
        cone = [root]
        for gate in bench.gates:
            if any(pin >> 1 in cone for pin in net.fanin[gate].tolist()):
                cone.append(gate)
        assert net.cone[: net.cone_size].tolist() == cone
        assert net.other[: net.others].tolist() == [g for g in bench.gates if g not in cone]
        flipped = bench.simulate({root: bench.row(root) ^ ALL})
        assert all(bench.row(net.flipped_row[gate]) == flipped[gate] for gate in bench.gates)


def test_any_signal_that_meets_the_demand_can_replace_the_root(bench):
    for root in bench.roots():
        ones, zeros = bench.scratch(state.ONES), bench.scratch(state.ZEROS)
        for rest in (0, ALL, bench.row(root) ^ ALL, bench.rng.getrandbits(CASES * VIEWS)):
            assert not bench.wrong({root: ones | rest & ~zeros})


def test_the_demand_holds_only_cases_that_the_root_can_break(bench):
    for root in bench.roots():
        value, first_view = bench.row(root), (1 << CASES) - 1
        breaks = 0
        for flip in (first_view, ALL ^ first_view, ALL):
            breaks |= bench.wrong({root: value ^ flip})
        care = bench.scratch(state.CARE)
        assert (care | care >> CASES) & first_view == breaks


def test_the_price_is_the_gates_that_only_the_root_needs(bench):
    net = bench.net
    for root in bench.gates:
        alive = {output >> 1 for output in net.output[:3].tolist()}
        for gate in reversed(bench.gates):
            if gate in alive and gate != root:
                alive.update(pin >> 1 for pin in net.fanin[gate].tolist())
        readers = net.readers.copy()
        count = replace.price_reuse(net, root)
        assert set(net.freed[:count].tolist()) == set(bench.gates) - alive | {root}
        assert int(net.needs[root]).bit_count() == count
        assert (net.readers == readers).all()
        net.needs[:] = 0


def test_the_covers_are_those_of_a_plain_search(bench):
    net, found = bench.net, 0
    for _ in bench.roots():
        for side in (state.ZEROS, state.ONES):
            wanted = bench.scratch(side)
            assert covers.find_probe(net, bench.tables, side) == bool(wanted)
            if wanted:
                covers.list_covers(net, bench.tables, side)
                plain = [lit for lit, v in bench.divisor_literals().items() if not wanted & ~v]
                assert net.cover[side, : net.covers[side]].tolist() == plain
                found += len(plain)
    assert found


def test_the_lottery_holds_every_other_and_gate_and_only_right_xors(bench):
    net, tables, ands = bench.net, bench.tables, 0
    for root in bench.roots():
        plan.begin_plan(net)
        if candidates.offer_constant(net, tables):
            continue
        values, own = bench.divisor_literals(), set(net.fanin[root].tolist())
        covers.list_covers(net, tables, state.ONES)
        candidates.offer_ands(net, tables, state.ONES)
        pairs = [
            {a, b}
            for a, b in itertools.combinations(values, 2)
            if not bench.misses(values[a] & values[b]) and (net.is_xor[root] or {a, b} != own)
        ]
        assert net.total_weight * np.e == pytest.approx(len(pairs))
        assert not pairs or set(net.ending.tolist()) in pairs
        ands += len(pairs)

        plan.begin_plan(net)
        net.root = 0  # so that the root's own inputs count
        candidates.offer_xors(net, tables)
        assert plan.has_ending(net) or not net.is_xor[root]
        if plan.has_ending(net):
            a, b = net.ending.tolist()
            assert not bench.misses(values[a] ^ values[b])
    assert ands


def test_a_fine_is_the_sum_over_the_missed_rows(bench):
    net = bench.net
    bench.rules.fines[:] = np.arange(len(bench.rules.fines))
    for _ in itertools.islice(bench.roots(), 0, None, 5):
        for literal, value in bench.divisor_literals().items():
            rows = [r for r, bit in enumerate(bin(bench.misses(value))[:1:-1]) if bit == "1"]
            plain = sum(1 + row % CASES for row in rows) if len(rows) <= 40 else np.inf
            assert fines.fine_for(net, bench.tables, bench.rules, literal, 40) == plain


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_replacing_keeps_tables_readers_and_errors_true(seed, lenient):
    bench = Bench(seed, care_share=0.03)  # with few cares, near misses are common
    net, errors_seen = bench.net, 0
    net.lenient, net.least_fine = lenient, 0.3
    for _ in range(150):
        bench.walk(20, 1.5)
        assert all(bench.row(signal) == value for signal, value in bench.simulate().items())
        pins = [*net.fanin[bench.gates].ravel(), *net.output[:3]]
        assert (net.readers == np.bincount(np.array(pins) >> 1, minlength=len(net.readers))).all()
        assert net.readers[bench.gates].all()
        assert net.gates + net.spares + net.first_gate == net.capacity
        assert net.errors == bench.wrong().bit_count()
        errors_seen += net.errors
    assert bool(errors_seen) == lenient
    best = state.read_out(net, bench.spec, best=True)
    assert not bench.spec.wrong_cases(best)


def test_a_depth_limit_holds_at_every_move(bench):
    net = bench.net
    net.max_depth = limit = bench.circuit.depth
    bench.walk(0, 0.0)
    for _ in range(150):
        bench.walk(20, 3.0)
        levels = dict.fromkeys(range(net.first_gate), 0)
        for gate in bench.gates:
            levels[gate] = 1 + max(levels[pin >> 1] for pin in net.fanin[gate].tolist())
        assert all(net.level[gate] == level for gate, level in levels.items())
        assert net.depth == max(levels.values()) <= limit


def test_cooling_shrinks_what_heat_has_grown(bench):
    def mean_size(temperature):
        sizes = []
        for _ in range(50):
            bench.walk(200, temperature)
            sizes.append(bench.net.gates)
        return np.mean(sizes)

    assert mean_size(3.0) > mean_size(0.1) + 2
