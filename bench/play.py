"""How long `tttchip play` takes to answer, beside the software player: `python -m bench.play`."""

import random
from statistics import median
from time import perf_counter

from tttchip.cli.output import plain_table, results
from tttchip.hdl.player.control import Level, Result
from tttchip.sim.play.simulated import Game, SimulatedPlayer
from tttchip.solver import players
from tttchip.solver.board import Board

GAMES = 30


def main() -> None:
    hardware = SimulatedPlayer()
    times: dict[str, list[float]] = {"simulated ttt_player": [], "software player": []}
    for seed in range(GAMES):
        game = Game(seed, machine_first=seed % 2 == 1)
        view = hardware.view(game)
        while view.result is Result.PLAYING:
            board = Board(view.person, view.machine)
            cell = random.Random(seed).choice(board.empty_cells)
            game = game.after(cell, Level.PERFECT)
            start = perf_counter()
            view = hardware.view(game)
            middle = perf_counter()
            if not board.play(cell).is_over:
                players.earnest(board.play(cell))
            times["simulated ttt_player"].append(middle - start)
            times["software player"].append(perf_counter() - middle)
    table = plain_table(text=("reply",), figures=("median ms", "longest ms"))
    for name, seconds in times.items():
        table.add_row(name, f"{median(seconds) * 1000:.2f}", f"{max(seconds) * 1000:.0f}")
    results.print(table)


if __name__ == "__main__":
    main()
