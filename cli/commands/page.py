"""`tttchip page`: the game as one HTML file."""

from pathlib import Path

import click

from tttchip.sim.page.bundle import write_page


@click.command()
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="build/page.html",
    show_default=True,
    help="The file to write.",
)
def page(out: Path) -> None:
    """Write the game as one HTML file that shows the gates at work."""
    write_page(out)
    click.echo(f"wrote {out} ({out.stat().st_size / 1024:.0f} KiB); open {out.resolve().as_uri()}")
