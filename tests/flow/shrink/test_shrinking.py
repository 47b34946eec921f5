"""Whole designs, for every target: what changes, what stays, and that the result is right."""

import re
import threading
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from clocked_designs import HOUSE, LOCK, side_by_side
from msgspec import structs

from tttchip.flow.fpga.route import run_program
from tttchip.flow.shrink import problem, run, shrink
from tttchip.flow.shrink.design import MappedDesign
from tttchip.flow.shrink.job import Shrinking
from tttchip.flow.shrink.staying import free_logic
from tttchip.flow.shrink.synthesis import Sources, synthesize
from tttchip.flow.shrink.targets import find_target
from tttchip.flow.shrink.timing import ANY_DELAY, DesignTiming
from tttchip.flow.shrink.verilog import write_verilog
from tttchip.flow.shrink.written import proved_bytes
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.interface import vector
from tttchip.logic.core.network import Network, Output
from tttchip.logic.core.timing import delay
from tttchip.logic.minimize.effort import Effort
from tttchip.logic.minimize.windows.surroundings import Surroundings

TARGETS = ["ice40", "ecp5", "gowin", "sky130"]
EFFORT = Effort(steps=60_000, jobs=1)


@cache
def synthesized(target, top="house"):
    found = find_target(target, with_pads=False)
    with TemporaryDirectory() as folder:
        paths = [Path(folder, "lock.v"), Path(folder, "house.v")]
        for path, text in zip(paths, (LOCK, HOUSE), strict=True):
            path.write_text(text)
        return MappedDesign(synthesize(Sources(paths, top, defines={"BIT": 2}), found), found)


@cache
def shrunk(target):
    source = synthesized(target)
    with TemporaryDirectory() as folder:
        out = Path(folder, "small.v")
        return run(Shrinking(source.netlist, source.target, EFFORT, [out])), out.read_text()


@pytest.mark.parametrize("target", TARGETS)
def test_the_result_is_smaller_no_slower_and_the_same_from_an_unknown_state(target, tmp_path):
    source, (result, text) = synthesized(target), shrunk(target)
    assert result.after.cost < result.before.cost
    assert result.after.delay <= result.before.delay
    known, wrong = side_by_side(tmp_path, source, write_verilog(source).decode(), text)
    assert known > 10_000
    assert wrong == 0


def test_at_any_delay_cells_go_by_way_of_gates_and_keep_their_resets(tmp_path, monkeypatch):
    monkeypatch.setattr(problem, "RECIPE_SECONDS", -1000)  # so that this budget has time
    source, out, mapped = synthesized("sky130"), tmp_path / "small.v", []
    original = problem.LogicProblem.mapped
    monkeypatch.setattr(
        problem.LogicProblem, "mapped", lambda *both: mapped.append(both[1]) or original(*both)
    )
    result = run(Shrinking(source.netlist, source.target, EFFORT, [out], ANY_DELAY))
    assert [circuit.library.free_inversion for circuit in mapped] == [True]
    assert result.after.cost < result.before.cost
    known, wrong = side_by_side(tmp_path, source, write_verilog(source).decode(), out.read_text())
    assert known > 10_000
    assert wrong == 0


def test_the_bench_sees_a_wrong_cell(tmp_path):
    source, (_, text) = synthesized("sky130"), shrunk("sky130")
    spoiled = re.sub(r"__nand2_\d", "__nor2_1", text)
    assert side_by_side(tmp_path, source, text, spoiled)[1] > 0


@pytest.mark.parametrize("target", TARGETS)
def test_all_but_free_logic_keeps_its_name_type_and_parameters(target):
    source, after = synthesized(target), shrunk(target)[0].design.cells
    free = free_logic(source)
    for name, cell in source.cells.items():
        if name not in free:
            assert (after[name].type, after[name].parameters) == (cell.type, cell.parameters)
    assert after["chime"].type == "bell"


@pytest.mark.parametrize("target", TARGETS)
def test_what_drives_a_clock_a_clear_a_latch_or_a_kept_wire_is_not_free(target):
    source = synthesized(target)
    wires, free = source.netlist.wires, free_logic(source)
    counter = source.driver(wires["guests"].bits[0]).cell
    state, cell = source.kinds[counter].part.state, source.cells[counter]
    nets = [cell.net(pin) for pin in (*state.clock.names, *state.clear.names)]
    nets += [*wires["probe"].bits, *wires["held"].bits, source.cells["chime"].net("ring")]
    assert not {source.driver(net).cell for net in nets} & free
    assert source.driver(source.cells["chime"].connections["tone"][0]).cell in free


def test_each_clock_and_the_ports_keep_their_own_longest_path():
    before, after = (
        DesignTiming(design).longest for design in (synthesized("ice40"), shrunk("ice40")[0].design)
    )
    assert len(set(before.values())) > 3
    assert all(length <= before[groups] + 1e-6 for groups, length in after.items())


def test_the_proof_refuses_a_wrong_table():
    source = synthesized("ice40")
    job = Shrinking(source.netlist, source.target, EFFORT)
    netlist = job.cut.joined(job.cut.logic)
    name = source.driver(source.netlist.ports["heard"].bits[0]).cell
    name = next(n for n, c in netlist.cells.items() if c.net("O") == source.cells[name].net("O"))
    netlist.cells[name] = structs.replace(netlist.cells[name], parameters={"LUT_INIT": "1" * 16})
    with pytest.raises(AssertionError, match="failed its proof"):
        proved_bytes(MappedDesign(netlist, source.target), job.cut, ".json", [])


def test_a_stopped_search_writes_its_best_and_goes_on(tmp_path):
    source, out, stop = synthesized("ice40", "lock"), tmp_path / "small.json", threading.Event()
    first, second = (Shrinking(source.netlist, source.target, EFFORT, [out]) for _ in range(2))
    with first.claim(), closing(EFFORT.workers()) as workers:
        stop.set()
        first.run(workers, stop, lambda status: None)
    assert out.exists()
    assert not first.finished
    with second.claim(), closing(EFFORT.workers()) as workers:
        second.resume()
        second.run(workers, threading.Event(), lambda status: None)
    assert second.result.after.cost < first.result.after.cost
    with pytest.raises(CircuitError, match="no netlist for sky130"):
        synthesize(Sources([out]), find_target("sky130"))


def test_nextpnr_needs_fewer_cells(tmp_path):
    source, used = synthesized("ice40", "lock"), []
    (tmp_path / "before.json").write_bytes(source.netlist.as_json())
    run(Shrinking(source.netlist, source.target, EFFORT, [tmp_path / "after.json"]))
    for name in ("before", "after"):
        options = ["--hx1k", "--package", "tq144", "--json", f"{name}.json", "--log", "log"]
        run_program(["nextpnr-ice40", *options], tmp_path)
        used.append(int(re.search(r"ICESTORM_LC: +(\d+)", (tmp_path / "log").read_text())[1]))
    assert used[1] < used[0]


@pytest.mark.parametrize(
    "body",
    ["reg r; always @(posedge a) r <= b; assign y = r;", "assign y = a ^ b;", "assign y = 1;"],
)
def test_a_design_with_nothing_to_gain_comes_back_whole(body, tmp_path):
    (tmp_path / "m.v").write_text(f"module m(input a, b, output y); {body} endmodule")
    result = shrink(tmp_path / "m.v", "sg13g2", tmp_path / "out.json", steps=500, jobs=1)
    assert result.after == result.before


def test_a_weak_cell_on_many_pins_is_timed_nearer_to_the_vendors_tables_than_by_a_line():
    target, fan, by_stime = find_target("sg13g2"), 32, 1.007
    cells = [(0b0000_0001, (1, 2, 3)), *((0b0111, (4 + fan, 4 + n)) for n in range(fan))]
    outputs = [Output(f"y{n}", 5 + fan + n) for n in range(fan)]
    network = Network.of(vector("a", 3 + fan), cells, outputs, target.library)
    late = Surroundings.of(target.delays._replace(outputs=[0] * fan), 3 + fan).lateness(network)
    assert by_stime < late / fan < 1.1 * by_stime < delay(network)
