"""Makes sure that outside programs are at hand, without root.

A program that is neither on the PATH nor in .tools/ is installed in .tools/<name>/, by the first
route that works on this machine.

    python -m scripts.provide iverilog verilator
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from scripts import routes
from scripts.debian import unpack_debian
from tttchip.flow.tools import find_tool, install_command, is_recent, tools_folder

Route = Callable[[Path], None]


class Tool(NamedTuple):
    """`trial` are arguments that show the program to work, in a folder that holds `trial.v`."""

    routes: dict[str, Route]
    trial: Sequence[str] = ("--version",)


def _conda_forge(package: str) -> dict[str, Route]:
    return {
        "conda": partial(routes.conda, package),
        "rattler": partial(routes.rattler, package),
    }


def _debian(packages: Sequence[str], programs: dict[str, str]) -> dict[str, Route]:
    return {"debian": partial(unpack_debian, packages, programs)}


# Each Debian program is a shell command, in which $root is the unpacked tree.
_IVL = '"$(echo "$root"/usr/lib/*/ivl)"'
_VERILATOR_ROOT = '"$root/usr/share/verilator"'
TOOLS = {
    "iverilog": Tool(
        _conda_forge("iverilog")
        | _debian(
            ["iverilog"],
            {
                "iverilog": f'"$root/usr/bin/iverilog" -B {_IVL}',
                "vvp": f'"$root/usr/bin/vvp" -M {_IVL}',
            },
        ),
        trial=("trial.v",),
    ),
    "verilator": Tool(
        _conda_forge("verilator>=5.036")
        | _debian(
            ["verilator"],
            {"verilator": f'env VERILATOR_ROOT={_VERILATOR_ROOT} "$root/usr/bin/verilator_bin"'},
        ),
        trial=("--lint-only", "trial.v"),
    ),
    "node": Tool(_conda_forge("nodejs>=20")),
    "chromium": Tool(
        _debian(
            ["chromium", "chromium-common", "fonts-dejavu-core"],
            {"chromium": '"$root/usr/lib/chromium/chromium"'},
        )
    ),
    "firefox": Tool(
        _debian(
            ["firefox-esr", "fonts-dejavu-core"],
            {"firefox": '"$root/usr/lib/firefox-esr/firefox-esr"'},
        )
    ),
    "yosys-abc": Tool(_conda_forge("yosys"), trial=("-c", "quit")),
}


def provide(name: str, only: str | None = None) -> Path | None:
    """The program, installed first if need be. An old copy is better than none."""
    found = find_tool(name)
    if found and is_recent(found):
        return found
    prefix = tools_folder() / name
    for route, install in TOOLS[name].routes.items():
        if only in (None, route) and _attempt(name, route, install, prefix):
            break
    return find_tool(name)


def _attempt(name: str, route: str, install: Route, prefix: Path) -> bool:
    """Install and try the program. Whatever goes wrong, no broken copy is left to be found."""
    click.echo(f"Installing {name} in {prefix} ({route})", err=True)
    shutil.rmtree(prefix, ignore_errors=True)
    prefix.parent.mkdir(parents=True, exist_ok=True)
    works = False
    try:
        install(prefix)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "trial.v").write_text("module trial;\nendmodule\n")
            routes.run(prefix / "bin" / name, *TOOLS[name].trial, cwd=folder)
        works = True
    except (OSError, subprocess.SubprocessError, routes.RouteError) as error:
        click.echo(f"  not this way: {error}", err=True)
    finally:
        if not works:
            shutil.rmtree(prefix, ignore_errors=True)
    return works


@click.command(help=__doc__)
@click.argument("names", nargs=-1, required=True, type=click.Choice(list(TOOLS)))
@click.option("--optional", is_flag=True, help="Exit with 0 even if a program can't be had.")
@click.option("--print-folder", is_flag=True, help="Print the folder that holds each program.")
@click.option(
    "--route",
    type=click.Choice(sorted({route for tool in TOOLS.values() for route in tool.routes})),
    help="Try only this way of installing.",
)
def main(names: Sequence[str], optional: bool, print_folder: bool, route: str | None) -> None:
    programs = {name: provide(name, route) for name in names}
    for name, program in programs.items():
        if program is None:
            click.echo(f"{name} is missing; install it with: {install_command(name)}", err=True)
        elif print_folder:
            click.echo(program.parent)
    if None in programs.values() and not optional:
        sys.exit(2)


if __name__ == "__main__":
    main()
