"""`tttchip play`"""

import io
import random
import sys
from functools import partial

import click

from tttchip.hdl.player.control import Level
from tttchip.sim.play.dialogue import KEY_HELP, Dialogue
from tttchip.sim.play.terminal import converse

_EPILOG = f"""\b
{KEY_HELP}

In a terminal a key acts at once. Piped input may also spell the commands out, as in:
echo 5 hint 1 undo quit | tttchip play
"""


@click.command(epilog=_EPILOG)
@click.option(
    "--level",
    type=click.Choice(Level, case_sensitive=False),
    default="perfect",
    show_default=True,
    help="Easy is mostly random, a fork beats medium, and perfect never loses.",
)
@click.option(
    "--first",
    type=click.Choice(["you", "machine"], case_sensitive=False),
    default="you",
    show_default=True,
    help="Who starts the first game.",
)
@click.option("--seed", type=int, help="With the same seed and keys, the same games are played.")
def play(level: Level, first: str, seed: int | None) -> None:
    """Play in the terminal against the simulated hardware, ttt_player."""
    seed = random.randrange(1_000_000) if seed is None else seed
    keys = sys.stdin.buffer if sys.stdin else io.BytesIO()  # a closed input has simply ended
    converse(Dialogue(level, first == "machine", seed), keys, partial(click.echo, nl=False))
