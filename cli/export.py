"""`tttchip export`"""

from pathlib import Path

import click

from tttchip.cli.output import results
from tttchip.flow.export import ADVISOR_CORES, export_sources, write_tree
from tttchip.flow.tinytapeout import estimate_area, project_sources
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
    sources = project_sources() if tinytapeout else export_sources(chip, advisor)
    folder = out or Path("build", "tinytapeout" if tinytapeout else "verilog")
    for path in write_tree(sources, folder):
        results.print(str(path))
    if tinytapeout:
        results.print(f"Estimated area: {estimate_area(sources)}")
