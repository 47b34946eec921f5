"""The one error that `solver` raises for bad input."""


class GameError(ValueError):
    """A board, tree or puzzle that can't be used. The message names the cause in one line."""
