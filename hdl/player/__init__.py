"""A whole opponent: it keeps the board, takes moves and replies."""

from tttchip.hdl.player.control import (
    DEFAULT_CIRCUIT,
    LATENCY,
    Phase,
    Player,
    PlayerPorts,
    Result,
    cell_mask,
)

__all__ = ["DEFAULT_CIRCUIT", "LATENCY", "Phase", "Player", "PlayerPorts", "Result", "cell_mask"]
