"""`tttchip export`"""

from pathlib import Path

import click

from tttchip.cli.output import notices, results
from tttchip.flow.export.modules import ADVISOR_CORES, export_sources, write_tree
from tttchip.flow.export.tinytapeout import edited_files, estimate_area, project_sources
from tttchip.flow.export.verilog import Sources
from tttchip.hdl.chips import CHIPS, DEFAULT_CHIP


@click.command()
@click.option(
    "--chip",
    type=click.Choice(CHIPS),
    default=DEFAULT_CHIP,
    show_default=True,
    help="The chip that becomes ttt_chip.",
)
@click.option(
    "--advisor",
    type=click.Choice(list(ADVISOR_CORES)),
    default="flat",
    show_default=True,
    help="Build ttt_advisor on ttt_moves_flat, or on the eight chips of ttt_moves.",
)
@click.option(
    "--tinytapeout", is_flag=True, help="Write a Tiny Tapeout project around ttt_player instead."
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to.  [default: build/verilog, or build/tinytapeout]",
)
def export(chip: str, advisor: str, tinytapeout: bool, out: Path | None) -> None:
    """Write every module as Verilog, with a file list and a FuseSoC core."""
    if tinytapeout:
        _export_project(out or Path("build", "tinytapeout"))
    else:
        _write(export_sources(chip, advisor), out or Path("build", "verilog"))


def _export_project(folder: Path) -> None:
    project = project_sources()
    kept = edited_files(project, folder)
    _write({name: text for name, text in project.items() if name not in kept}, folder)
    for name in kept:
        notices.print(f"Kept {folder / name}, which differs; delete it to get a new one.")
    results.print(f"Estimated area: {estimate_area(project)}")


def _write(sources: Sources, folder: Path) -> None:
    for path in write_tree(sources, folder):
        results.print(str(path))
