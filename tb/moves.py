"""`ttt_moves` or `ttt_moves_flat` against the oracle."""

from typing import Any

import cocotb

from tttchip.solver.board import playable_boards
from tttchip.tb.driver import BoardDriver, judge


@cocotb.test()
async def names_every_good_move_and_no_other(dut: Any) -> None:
    driver = BoardDriver(dut)
    judge({board: await driver.ask(board, dut.g) for board in playable_boards()})
