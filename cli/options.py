"""The option of the commands that cover every shipped circuit unless told otherwise."""

import click

from tttchip.hdl.moves import CIRCUITS


def _chosen(context: click.Context, option: click.Parameter, names: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(names or CIRCUITS))


circuits_option = click.option(
    "--chip",
    "circuits",
    type=click.Choice(CIRCUITS, case_sensitive=False),
    multiple=True,
    callback=_chosen,
    help="Only this chip, or the flat circuit. May be repeated.  [default: all]",
)
