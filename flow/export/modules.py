"""Every module as Verilog, with a file list and a FuseSoC core for other people's flows."""

import re
from importlib import metadata, resources
from pathlib import Path
from string import Template

from amaranth.lib import wiring

from tttchip.flow.export.verilog import (
    FLAT_MODULE,
    MOVES_MODULE,
    MovesByName,
    Sources,
    flat_sources,
    moves_sources,
    to_verilog,
    write_sources,
)
from tttchip.hdl.advisor import Advisor
from tttchip.hdl.chips import DEFAULT_CHIP
from tttchip.hdl.player.control import LATENCY, Player

ADVISOR_MODULE = "ttt_advisor"
PLAYER_MODULE = "ttt_player"
FILE_LIST = "tttchip.f"
CORE_FILE = "tttchip.core"

# What `ttt_advisor` may instantiate.
ADVISOR_CORES = {"flat": FLAT_MODULE, "chips": MOVES_MODULE}

_ADVISOR_NOTE = """\
The good tic-tac-toe moves, defined on every input: g is 0 unless the board is playable.
x holds the marks of the player to move and o the opponent's; bit j-1 is cell j, by rows."""

_PLAYER_NOTE = f"""\
A tic-tac-toe opponent. Cells are 1 to 9 by rows; in a vector, bit j-1 is cell j.
  rst, new_game    synchronous; clear the board and read machine_first. Reset once at power-up
  level            0 easy, 1 medium, 2 or 3 perfect
  move_*           the person's cell; an illegal one is taken, ignored, and raises refused
  reply_*          the machine's cell, offered {LATENCY} clocks after the board last changed
  result           0 playing, 1 the machine won, 2 the person won, 3 a draw
  hint             the person's best cells, while move_ready is high"""


def template(name: str, **fields: object) -> str:
    """A file of `flow/templates`. If fields are given, each `$name` in it is filled in."""
    text = resources.files("tttchip.flow.templates").joinpath(name).read_text(encoding="utf-8")
    return Template(text).substitute(fields) if fields else text


def advisor_sources(core: str = "flat") -> dict[str, str]:
    """`ttt_advisor.v`, which needs the module `ADVISOR_CORES[core]` beside it."""
    advisor = Advisor(MovesByName(ADVISOR_CORES[core]))
    verilog = to_verilog(advisor, ADVISOR_MODULE, comment=_ADVISOR_NOTE, passes="opt -fine")
    return {f"{ADVISOR_MODULE}.v": _with_plain_names(verilog)}


def player_sources(player: Player | None = None) -> dict[str, str]:
    """`ttt_player.v`, which needs no other file."""
    return {f"{PLAYER_MODULE}.v": clocked_verilog(player or Player(), PLAYER_MODULE, _PLAYER_NOTE)}


def clocked_verilog(component: wiring.Component, module: str, comment: str = "") -> str:
    """A component as gates and flip-flops. They have no initial values, so it needs a reset."""
    # Yosys's word-level Verilog mixes widths and leaves bits unused, which linters object to.
    passes = "setattr -unset init; opt; techmap; opt -fine -mux_undef; setundef -zero; splitnets"
    return _with_plain_names(to_verilog(component, module, comment=comment, passes=passes))


def _with_plain_names(verilog: str) -> str:
    """Respell the names that trouble other tools: escaped ones, and `move__valid` for VHDL."""

    def respell(name: re.Match[str]) -> str:
        return re.sub(r"[\W_]+", "_", name[0]).strip("_")

    return re.sub(r"\\\S+ |\b[a-z]+__\w+", respell, verilog)


def export_sources(chip: str = DEFAULT_CHIP, advisor_core: str = "flat") -> dict[str, str]:
    """The five modules, each after those that it uses, then the file list and the core."""
    modules = (
        moves_sources(chip) | flat_sources() | advisor_sources(advisor_core) | player_sources()
    )
    core = template(
        "tttchip.core.in",
        version=metadata.version("tttchip"),
        files="\n".join(f"      - {name}" for name in modules),
    )
    return modules | {FILE_LIST: "".join(f"{name}\n" for name in modules), CORE_FILE: core}


def write_tree(sources: Sources, folder: Path) -> list[Path]:
    """Like `write_sources`, but a name may lead into a subfolder."""
    paths = {folder / name: text for name, text in sources.items()}
    return [write_sources({path.name: text}, path.parent)[0] for path, text in paths.items()]
