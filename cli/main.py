"""The entry point: finds the subcommand, and turns bad input into one line and exit status 2."""

import importlib
import sys
from typing import Any

import click

from tttchip.flow.errors import ToolError
from tttchip.logic.errors import CircuitError
from tttchip.solver.errors import GameError

# Each is a module of `commands` with a click command of the same name.
COMMANDS = (
    "moves",
    "synth",
    "sim",
    "export",
    "check",
    "prove",
    "faults",
    "minimize",
    "records",
    "fpga",
    "play",
    "page",
    "search",
)
BAD_INPUT = 2
INTERRUPTED = 130


class LazyGroup(click.Group):
    """Imports a command only when it is used, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(
            importlib.import_module(f"tttchip.cli.commands.{cmd_name}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone
        except (GameError, CircuitError, ToolError) as error:
            cause = str(error)
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        click.echo(f"error: {cause}", err=True)
        sys.exit(BAD_INPUT)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tttchip")
def main() -> None:
    """A chip, eight copies of which name every good tic-tac-toe move.

    Exit status: 0 done or right, 1 the circuit is wrong, 2 bad input or a missing tool.
    """
