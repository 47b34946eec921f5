"""Debian or Ubuntu packages, unpacked in a folder of their own and never installed."""

import shlex
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from scripts.routes import RouteError, run


def unpack_debian(packages: Sequence[str], programs: Mapping[str, str], prefix: Path) -> None:
    """Unpack the packages and whatever they need that the machine lacks.

    Each of `programs` is a shell command, which becomes a script in `<prefix>/bin`.
    """
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        raise RouteError("there is no apt-get")
    root = prefix / "root"
    root.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        for archive in _download(packages, Path(scratch)):
            run("dpkg-deb", "--extract", archive, root)
    (prefix / "bin").mkdir()
    for name, command in programs.items():
        script = prefix / "bin" / name
        script.write_text(f'#!/bin/sh\n{_settings(root)}exec {command} "$@"\n')
        script.chmod(0o755)


def _download(packages: Sequence[str], scratch: Path) -> list[Path]:
    """With lists and a cache of its own, apt needs no root."""
    for folder in ("lists/partial", "archives/partial"):
        (scratch / folder).mkdir(parents=True)
    options = (f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}", "Debug::NoLocking=1")
    apt = ["apt-get", "--yes", *(f"--option={option}" for option in options)]
    run(*apt, "update")
    run(*apt, "install", "--download-only", "--reinstall", "--no-install-recommends", *packages)
    return sorted(scratch.glob("archives/*.deb"))


def _settings(root: Path) -> str:
    """Shell lines that point a program to the libraries and fonts that were unpacked with it."""
    lines = [f"root={shlex.quote(str(root))}"]
    libraries = sorted({str(path.parent) for path in root.glob("**/lib/**/lib*.so*")})
    if libraries:
        folders = shlex.quote(":".join(libraries))
        lines.append(f"export LD_LIBRARY_PATH={folders}${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}")
    if (fonts := root / "usr/share/fonts").exists():
        (root / "fonts.conf").write_text(
            '<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>'
            f"<dir>{escape(str(fonts))}</dir>"
            '<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>\n'
        )
        lines.append('export FONTCONFIG_FILE="$root/fonts.conf"')
    return "".join(f"{line}\n" for line in lines)
