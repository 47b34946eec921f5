"""Finding outside programs: on the PATH, or where `scripts/provide.py` puts them."""

import os
import shutil
import sys
from pathlib import Path

from tttchip.flow.errors import ToolError

_OTHER_NAMES = {"chromium": ("chromium-browser", "google-chrome", "google-chrome-stable")}

# Where a system package is not named after its program.
_PACKAGES = {"vvp": "iverilog", "node": "nodejs", "yosys-abc": "yosys"}
_BREW_PACKAGES = {"iverilog": "icarus-verilog", "nodejs": "node", "npm": "node"}


def tools_folder() -> Path:
    """`$TTTCHIP_TOOLS`, or `.tools/` in the checkout."""
    return Path(os.environ.get("TTTCHIP_TOOLS") or Path(__file__).parents[1] / ".tools").resolve()


def _private_folders() -> list[str]:
    return [str(tools_folder() / folder) for folder in ("bin", "conda/bin")]


def search_path() -> str:
    """The PATH to run tools with: they call their own helpers by name."""
    return os.pathsep.join([*os.get_exec_path(), *_private_folders()])


def tool_environment() -> dict[str, str]:
    """This process's environment, with `search_path()` as its PATH."""
    return {**os.environ, "PATH": search_path()}


def find_all(name: str) -> list[Path]:
    """Every copy of a program, those on the PATH first."""
    found = (
        shutil.which(spelling, path=folder)
        for folder in search_path().split(os.pathsep)
        for spelling in (name, *_OTHER_NAMES.get(name, ()))
    )
    return [Path(path) for path in dict.fromkeys(found) if path]


def find_tool(name: str) -> Path | None:
    """A program such as `iverilog`, `verilator`, `node`, `chromium` or `yosys-abc`, or None."""
    return next(iter(find_all(name)), None)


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
