"""The bare `ttt_chip` against its relation: the wiring is done here, in software."""

from typing import Any

import cocotb

from tttchip.solver.board import playable_boards
from tttchip.tb.driver import BoardDriver, judge
from tttchip.tb.verdict import through_wirings


@cocotb.test()
async def eight_copies_would_name_the_good_moves(dut: Any) -> None:
    driver = BoardDriver(dut)
    votes = {board: await driver.ask(board, dut.c, dut.s, dut.m) for board in playable_boards()}
    judge({board: through_wirings(votes, board) for board in votes})
