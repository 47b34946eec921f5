"""Ways to install a program in a folder of its own, so that it ends up in `<prefix>/bin`."""

import asyncio
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

CHANNEL = "conda-forge"
TIME_LIMIT = 900  # seconds for one command
LOCK_FILE = Path(__file__).parents[1] / "requirements.lock"


class RouteError(Exception):
    """This way does not work on this machine. The message is one line."""


def run(*command: str | Path, **options: Any) -> None:
    """Run a command quietly. If it fails, the error has the last line that it printed."""
    process = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=TIME_LIMIT,
        check=False,
        **options,
    )
    if process.returncode:
        lines = process.stdout.decode(errors="replace").strip().splitlines() or ["it failed"]
        raise RouteError(f"{Path(command[0]).name}: {lines[-1].strip()}")


def conda(package: str, prefix: Path) -> None:
    """From conda-forge, with the machine's own micromamba, mamba or conda."""
    manager = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if manager is None:
        raise RouteError("there is no micromamba, mamba or conda")
    run(manager, "create", "-y", "-q", "-p", prefix, "--override-channels", "-c", CHANNEL, package)


def rattler(package: str, prefix: Path) -> None:
    """From conda-forge, with a conda client that comes from PyPI."""
    if importlib.util.find_spec("rattler") is None:
        run(sys.executable, "-m", "pip", "install", "--constraint", LOCK_FILE, "py-rattler")
        importlib.invalidate_caches()
    from rattler import VirtualPackage, install, solve

    async def create() -> None:
        records = await solve([CHANNEL], [package], virtual_packages=VirtualPackage.detect())
        await install(records, prefix, show_progress=False)

    try:
        asyncio.run(create())
    except Exception as error:  # rattler's errors have no common base
        raise RouteError(str(error).strip().partition("\n")[0]) from None
