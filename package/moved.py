"""The one table of released import paths that have changed, and the import hook that serves it."""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

_COMMANDS = "check export faults fpga minimize moves page play prove records search sim synth"

# A former module, and the modules that have its names now. All are within `tttchip`.
MODULES: dict[str, tuple[str, ...]] = {
    **{f"cli.{name}": (f"cli.commands.{name}",) for name in _COMMANDS.split()},
    "flow.elaborate": ("flow.read.elaborate",),
    "flow.fpga_boards": ("flow.fpga.boards",),
    "flow.fpga_ice40": ("flow.fpga.ice40",),
    "flow.fpga_route": ("flow.fpga.route",),
    "flow.player_proofs": ("flow.prove.player",),
    "flow.prove_moves": ("flow.prove.moves",),
    "flow.sources": ("flow.read.sources",),
    "flow.tinytapeout": ("flow.export.tinytapeout",),
    "flow.verilog": ("flow.export.verilog",),
    "flow.verilog_layout": ("flow.export.layout",),
    "flow.yosys_netlist": ("flow.read.netlist",),
    "hdl.ideas": ("hdl.rules.ideas",),
    "hdl.marks": ("hdl.rules.marks",),
    "hdl.openings": ("hdl.rules.openings",),
    "hdl.player_choice": ("hdl.player.choice",),
    "hdl.player_properties": ("hdl.player.properties",),
    "hdl.player_stages": ("hdl.player.stages",),
    "logic.spec": ("logic.specification",),
    "sim.check.design": ("flow.read.design",),
    "sim.play_dialogue": ("sim.play.dialogue",),
    "sim.play_routed": ("sim.play.routed",),
    "sim.play_terminal": ("sim.play.terminal",),
}

# A single name that was changed, or that left a module which is still there.
NAMES: dict[str, str] = {
    "flow.export.verilog.Design": "flow.export.verilog.VerilogModule",
    "flow.sources.Sources": "flow.read.sources.SourceCopies",
    "flow.verilog.Design": "flow.export.verilog.VerilogModule",
    "hdl.player.Level": "hdl.player.choice.Level",
    "sim.check.mistakes.Fault": "sim.check.mistakes.Flaw",
}

_ROOT = "tttchip."


def _import(path: str) -> ModuleType:
    return importlib.import_module(_ROOT + path)


def _serve(module: ModuleType) -> None:
    """Give a module the names that the table has for it. Each is looked up when it is asked for."""
    path = module.__name__.removeprefix(_ROOT)

    def find(name: str) -> Any:
        if moved := NAMES.get(f"{path}.{name}"):
            home, _, new_name = moved.rpartition(".")
            return getattr(_import(home), new_name)
        homes = list(map(_import, MODULES.get(path, ())))
        if name == "__all__" and homes:  # for `import *`
            renamed = [old.rpartition(".")[2] for old in NAMES if old.rpartition(".")[0] == path]
            return renamed + [name for home in homes for name in vars(home) if name[0] != "_"]
        for found in homes:
            if not name.startswith("__") and hasattr(found, name):
                return getattr(found, name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = find


class _LivingModule(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        _serve(module)
        super().exec_module(module)


class _Finder:
    """Makes up each former module, and adds its former names to a module that still exists."""

    def __init__(self) -> None:
        self._with_names = {_ROOT + old.rpartition(".")[0] for old in NAMES}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.startswith(_ROOT) and name.removeprefix(_ROOT) in MODULES:
            return ModuleSpec(name, self)  # type: ignore[arg-type]  # it has a loader's methods
        spec = PathFinder.find_spec(name, path) if name in self._with_names else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _LivingModule(name, spec.loader.path)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _serve(module)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
