"""Finding outside programs: on the PATH, or where `python -m scripts.provide` puts them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tttchip.flow.errors import ToolError

# cocotb needs this Verilator, though an older one lints; the page's linters need this Node.
# No older Firefox has been tried with the page's tests.
OLDEST = {"verilator": "5.036", "node": "20.0", "firefox": "153.0"}

_OTHER_NAMES = {
    "chromium": ("chromium-browser", "google-chrome", "google-chrome-stable"),
    "firefox": ("firefox-esr",),
}

# Where a system package is not named after its program.
_PACKAGES = {"vvp": "iverilog", "node": "nodejs", "yosys-abc": "yosys"}
_BREW_PACKAGES = {"iverilog": "icarus-verilog", "nodejs": "node", "npm": "node"}


def tools_folder() -> Path:
    """`$TTTCHIP_TOOLS`, or else `.tools/` in the checkout."""
    if chosen := os.environ.get("TTTCHIP_TOOLS"):
        return Path(chosen).resolve()
    checkout = Path(__file__).resolve().parents[1]
    if " " in str(checkout):  # Icarus does not run from such a path
        return Path.home() / ".cache" / "tttchip" / "tools"
    return checkout / ".tools"


def search_path() -> str:
    """The PATH to run tools with: they call their own helpers by name."""
    return os.pathsep.join([*os.get_exec_path(), *map(str, sorted(tools_folder().glob("*/bin")))])


def tool_environment() -> dict[str, str]:
    """This process's environment, with `search_path()` as its PATH."""
    return {**os.environ, "PATH": search_path()}


def find_tool(name: str) -> Path | None:
    """A program such as `iverilog`, `verilator`, `node`, `chromium` or `yosys-abc`, or None.

    A copy on the PATH comes first, unless only another one is recent enough.
    """
    found = (
        shutil.which(spelling, path=folder)
        for folder in search_path().split(os.pathsep)
        for spelling in (name, *_OTHER_NAMES.get(name, ()))
    )
    copies = [Path(path) for path in found if path]
    return next((copy for copy in copies if is_recent(copy)), copies[0] if copies else None)


def is_recent(program: Path) -> bool:
    """Whether a program has at least the version in `OLDEST`, if that names one."""
    if program.name not in OLDEST:
        return True
    banner = subprocess.run([program, "--version"], capture_output=True, text=True, check=False)
    return _version(banner.stdout) >= _version(OLDEST[program.name])


def _version(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)[:2]]


def install_command(name: str) -> str:
    """The command that installs a program on this kind of machine."""
    package = _PACKAGES.get(name, name)
    if sys.platform == "darwin":
        return f"brew install {_BREW_PACKAGES.get(package, package)}"
    for manager in ("apt", "dnf"):
        if shutil.which(manager):
            return f"sudo {manager} install {package}"
    return f"conda install -c conda-forge {package}"


def require_tool(name: str) -> Path:
    """Like `find_tool`, but a missing program is an error that says how to get it."""
    path = find_tool(name)
    if path is None:
        raise ToolError(f"{name} was not found; install it with: {install_command(name)}")
    return path
