"""Running a command as a user does, and measuring it."""

import os
import subprocess
import sys
import time
from pathlib import Path

TTTCHIP = Path(sys.executable).with_name("tttchip")


def measure(*command: object, folder: Path | None = None) -> tuple[str, dict[str, int]]:
    """What a command prints, its seconds by the clock and of the processor, and its peak in MiB."""
    began, words = time.monotonic(), list(map(str, command))
    with subprocess.Popen(
        words, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        text = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"this failed: {' '.join(words)}")
    return text, {
        "wall": round(time.monotonic() - began),
        "processor": round(usage.ru_utime + usage.ru_stime),
        "memory": usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10),
    }
