"""`ttt_advisor` on all 2^18 inputs, against the oracle."""

from itertools import product
from typing import Any

import cocotb

from tttchip.solver.board import ALL_CELLS, Board
from tttchip.solver.oracle import good_moves
from tttchip.tb.driver import BoardDriver, report


@cocotb.test()
async def is_right_on_every_input(dut: Any) -> None:
    driver = BoardDriver(dut)
    outputs = dut.playable, dut.g
    checked = playable = 0
    # In Gray code order most steps change one bit, which leaves the simulator least to do.
    masks = [number ^ number >> 1 for number in range(ALL_CELLS + 1)]
    for board in map(Board._make, product(masks, masks)):
        expected = f"1{good_moves(board):09b}" if board.is_playable else "0" * 10
        actual = await driver.ask(board, *outputs)
        assert actual == expected, f"{board!r}: playable and g are {actual}, not {expected}"
        checked += 1
        playable += board.is_playable
    report("inputs", checked)
    report("playable", playable)
