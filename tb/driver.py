"""What the benches share: driving a board, reading outputs, and reporting to `sim.launch`."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cocotb.triggers import Timer

from tttchip.solver.board import Board
from tttchip.tb.channel import REPORT_VARIABLE, SETTINGS_VARIABLE
from tttchip.tb.verdict import mismatches


def settings() -> dict[str, Any]:
    """The `settings` that the bench was launched with."""
    given: dict[str, Any] = json.loads(os.environ.get(SETTINGS_VARIABLE, "{}"))
    return given


def report(name: str, finding: Any) -> None:
    """Hand anything that fits in JSON back to the launcher, as `BenchRun.reports[name]`."""
    if REPORT_VARIABLE in os.environ:
        with Path(os.environ[REPORT_VARIABLE]).open("a") as lines:
            print(json.dumps([name, finding]), file=lines)


def read(signal: Any) -> int:
    """A signal's value. An X or Z in it fails the test."""
    bits = str(signal.value)
    assert not bits.strip("01"), f"{signal._name} is {bits}"
    return int(bits, 2)


def judge(answers: Mapping[Board, str]) -> None:
    """Report the bits of `g` for all playable boards, and fail the test if any is wrong."""
    wrong = mismatches(answers)
    report("boards", len(answers))
    report("mismatches", wrong)
    assert not wrong, f"{len(wrong)} boards are wrong; on {wrong[0].board}, g is {wrong[0].g}"


class BoardDriver:
    """Drives the inputs `x` and `o` of a combinational module."""

    def __init__(self, dut: Any) -> None:
        self._x, self._o = dut.x, dut.o
        self._settled = Timer(1, "ns")

    async def show(self, board: Board) -> None:
        """Apply any two masks, playable or not, and wait until the outputs have settled."""
        self._x.value = board.x
        self._o.value = board.o
        await self._settled

    async def ask(self, board: Board, *outputs: Any) -> str:
        """The bits that the outputs have for a board, X and Z included."""
        await self.show(board)
        return "".join(str(output.value) for output in outputs)
