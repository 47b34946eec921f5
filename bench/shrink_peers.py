"""What `shrink` is measured by and against: nextpnr, Yosys's own script, and ABC."""

import json
import re
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median

from tttchip.flow.fpga.route import run_program
from tttchip.flow.shrink.cut import Cut
from tttchip.flow.shrink.design import MappedDesign
from tttchip.flow.shrink.netlist import FlatModule, netlist_of, read_modules
from tttchip.flow.shrink.staying import free_logic
from tttchip.flow.shrink.synthesis import Sources
from tttchip.flow.shrink.targets import find_target
from tttchip.flow.tools import require_tool
from tttchip.logic.formats.netlists import blif

SEEDS = range(1, 6)
PINS = 200  # of the HX8K's largest package
_LEFT_OUT = ("*lpflow*", "*probe*", "*__clk*", "*__dly*", "*macro*")
_DEEPSYN = "&get -n; &deepsyn -T 10; &put"
_FOR_CELLS = ("dch; amap -m", "mfs3 -a"), ("&get -n; &dch; &nf -R 10000; &put", "mfs3 -a")
_FOR_TABLES = (("dch; if -K 4 -a", "mfs2 -a"),)
_ORDERS = 4  # of the ports: `mfs3` crashes on about half of all netlists


def read(path: Path) -> FlatModule:
    return netlist_of(read_modules(path.read_text()))


def routed(path: Path) -> dict[str, object]:
    """Outputs for which the package has no pins are left open. Their logic stays."""
    netlist, ports, pins = read(path), {}, 0
    for name, port in sorted(netlist.ports.items(), key=lambda port: port[1].direction):
        if (pins := pins + len(port.bits)) <= PINS:
            ports[name] = port
    rates = []
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "top.json").write_bytes(replace(netlist, ports=ports).as_json())
        command = "nextpnr-ice40 --hx8k --package ct256 --json top.json --report report.json --seed"
        for seed in SEEDS:
            run_program([*command.split(), str(seed)], Path(scratch))
            report = json.loads(Path(scratch, "report.json").read_text())
            rates.append(round(min(clock["achieved"] for clock in report["fmax"].values()), 1))
    cells = report["utilization"]["ICESTORM_LC"]["used"]
    return {"cells": cells, "rates": rates, "mhz": median(rates)}


def by_yosys(sources: Sources, liberty: Path) -> FlatModule:
    """By the native Yosys, which reads so large a library much sooner."""
    script = f"""
        read_liberty -lib -ignore_miss_func {liberty}
        synth -flatten -top {sources.top}
        dfflibmap -liberty {liberty}
        abc -liberty {liberty} {" ".join(f"-dont_use {pattern}" for pattern in _LEFT_OUT)}
        opt_clean
        write_json
    """
    yosys = require_tool("yosys-abc").with_name("yosys")
    command: list[str | Path] = [yosys, "-q", "-p", script, *sources.paths]
    return netlist_of(read_modules(subprocess.check_output(command, text=True)))


def _abc(script: str, logic: bytes) -> str:
    """What it prints, up to any crash."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "logic.blif").write_bytes(logic)
        command: list[str | Path] = ["stdbuf", "-oL", require_tool("yosys-abc"), "-q", script]
        return subprocess.run(
            command, cwd=scratch, text=True, capture_output=True, check=False
        ).stdout


def _read_library(liberty: Path) -> str:
    return f"read_lib {' '.join(f'-X {pattern}' for pattern in _LEFT_OUT)} -w {liberty.resolve()}"


def _logic(netlist: FlatModule) -> tuple[MappedDesign, bytes]:
    """All of its cells of logic, as they are."""
    design = MappedDesign(netlist, find_target("sky130"))
    cut = Cut(design, {name for name, kind in design.kinds.items() if kind.is_logic})
    lines = [".model logic", ".inputs " + " ".join(f"n{net}" for net in cut.reads)]
    lines.append(".outputs " + " ".join(f"n{net}" for net in cut.drives))
    for cell in (cell for name, cell in design.cells.items() if name in cut.free):
        pins = sorted(cell.connections, key=cell.port_directions.__getitem__)
        lines.append(f".gate {cell.type} " + " ".join(f"{pin}=n{cell.net(pin)}" for pin in pins))
    return design, "\n".join([*lines, ".end\n"]).encode()


def by_stime(netlist: FlatModule, liberty: Path) -> dict[str, float]:
    design, logic = _logic(netlist)
    printed = _abc(f"{_read_library(liberty)}; read_blif logic.blif; topo; stime", logic)
    delay = float(re.findall(r"Delay *= *([\d.]+) ps", printed)[-1]) / 1000
    return {"logic": design.logic_area, "cost": round(design.area, 4), "delay": round(delay, 3)}


def _trials(first: str, recipes: tuple[tuple[str, str], ...], report: str, logic: bytes) -> str:
    """Each mapping and its polish twice over, from the logic as it is and after `&deepsyn`."""
    with tempfile.TemporaryDirectory() as scratch:
        starts = Path(scratch, "plain.aig"), Path(scratch, "deep.aig")
        reading = f"{first}read_blif logic.blif; strash"
        _abc(f"{reading}; write {starts[0]}; {_DEEPSYN}; write {starts[1]}", logic)
        rounds = [
            f"strash; {mapping}; {report}; {polish}; {report}; " for mapping, polish in recipes
        ]
        return "".join(
            _abc(f"{first}read {start}; {f'permute -S {order}; ' * bool(order)}{each * 2}", b"")
            for start in starts
            for each in rounds
            for order in range(_ORDERS)
        )


def least_area(netlist: FlatModule, liberty: Path) -> float:
    """Buffers are not counted."""
    printed = _trials(f"{_read_library(liberty)}; ", _FOR_CELLS, "print_gates", _logic(netlist)[1])
    parts, areas = find_target("sky130").library.parts_by_name, []
    for listing in printed.split("TOTAL")[:-1]:
        counts = re.findall(r"(sky130\w+) +Fanin *= *\d+ +Instance *= *(\d+)", listing)
        areas.append(sum(parts[name].area * int(n) for name, n in counts if "buf" not in name))
    return round(min(areas), 4)


def fewest_luts(netlist: FlatModule) -> int:
    """With the tables that stay beside carries."""
    design = MappedDesign(netlist, find_target("ice40"))
    cut = Cut(design, free_logic(design))
    printed = _trials("", _FOR_TABLES, "print_stats", blif.write(cut.logic))
    return int(min(map(int, re.findall(r"nd *= *(\d+)", printed))) + design.area - len(cut.free))
