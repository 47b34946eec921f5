"""Our designs as Verilog, a FuseSoC core and a Tiny Tapeout project."""

from tttchip.flow.export.modules import (
    ADVISOR_CORES,
    ADVISOR_MODULE,
    CORE_FILE,
    FILE_LIST,
    PLAYER_MODULE,
    advisor_sources,
    clocked_verilog,
    export_sources,
    player_sources,
    template,
    write_tree,
)

__all__ = [
    "ADVISOR_CORES",
    "ADVISOR_MODULE",
    "CORE_FILE",
    "FILE_LIST",
    "PLAYER_MODULE",
    "advisor_sources",
    "clocked_verilog",
    "export_sources",
    "player_sources",
    "template",
    "write_tree",
]
