"""A small, proved chip that names every good tic-tac-toe move, and the tool that found it."""

from tttchip.moved import install as _keep_old_paths

_keep_old_paths()
