"""Starting the programs that come from PyPI: Yosys, nextpnr and the bitstream packers.

Most are WebAssembly. Each compiles itself into a cache at its first run, and reserves far more
address space than it uses. Run as a module, this compiles the large ones that are installed.
"""

import os
import subprocess
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

from platformdirs import user_cache_path

from tttchip.flow.errors import ToolError

CACHE_VARIABLE = "YOWASP_CACHE_DIR"
ADDRESS_SPACE_GIB = 9

_CACHE_CURE = f"set {CACHE_VARIABLE} to a folder that you can write to"


class StartError(ToolError):
    """A program can't run on this machine as it is set up."""

    def __init__(self, title: str, cause: str) -> None:
        super().__init__(f"{title}: {cause}")
        self.cause = cause


@cache
def _entry_point(script: str) -> metadata.EntryPoint | None:
    return next(iter(metadata.entry_points(group="console_scripts", name=script)), None)


def is_installed(script: str) -> bool:
    return _entry_point(script) is not None


def _require(script: str) -> metadata.EntryPoint:
    if entry := _entry_point(script):
        return entry
    raise StartError(script, "it is not installed")


def command(script: str) -> list[str]:
    """The command for this Python's copy of a console script, whatever the PATH holds."""
    entry = _require(script)
    call = f"import sys; from {entry.module} import {entry.attr}; sys.exit({entry.attr}())"
    # With -P, a file in the working folder is never taken for a Python module.
    return [sys.executable, "-P", "-c", call]


def environment(script: str) -> dict[str, str]:
    """This process's environment, with a cache that holds the program or can take it."""
    if chosen := os.environ.get(CACHE_VARIABLE):
        folders = [Path(chosen).absolute()]
    else:
        folders = [user_cache_path("YoWASP", appauthor=False)]
        if sys.prefix != sys.base_prefix:
            folders.append(Path(sys.prefix, "yowasp-cache"))
    for folder in folders:
        compiled = folder / _require(script).module
        if os.access(compiled, os.R_OK) or _can_make(compiled):
            return {**os.environ, CACHE_VARIABLE: str(folder)}
    raise StartError(script, f"it can't keep its compiled code in {folders[0]}; {_CACHE_CURE}")


def _can_make(folder: Path) -> bool:
    nearest = next(path for path in folder.absolute().parents if os.access(path, os.F_OK))
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)


def start(script: str, *arguments: str, title: str) -> str:
    """The output of a trial run, such as `--version`. If the program compiles itself, say so."""
    lines = []
    with subprocess.Popen(
        [*command(script), *arguments],
        env=environment(script),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            if line.startswith("Preparing to run"):
                notice = f"Compiling {title}, once only: a minute or two."
                print(notice, file=sys.stderr, flush=True)
            elif line.strip():
                lines.append(line.strip())
    if process.returncode:
        last = lines[-1] if lines else f"it ended with status {process.returncode}"
        raise StartError(title, f"it does not start: {_explained(last)}")
    return "\n".join(lines)


def _explained(error: str) -> str:
    if error.startswith(("PermissionError", "OSError", "NotADirectoryError")):
        return f"{error}; {_CACHE_CURE}"
    if sys.platform == "win32":
        return error
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    if limit == resource.RLIM_INFINITY:
        return error
    return (
        f"{error}. The address space is limited to {limit / 2**30:.1f} GiB, and WebAssembly "
        f"reserves about {ADDRESS_SPACE_GIB} GiB, little of which it uses; "
        "use a shell or a job in which `ulimit -v` is higher, or unlimited"
    )


if __name__ == "__main__":
    for name in ("yosys", "nextpnr-ice40", "nextpnr-ecp5", "nextpnr-himbaechel-gowin"):
        if is_installed(f"yowasp-{name}"):
            start(f"yowasp-{name}", "--version", title=name)
