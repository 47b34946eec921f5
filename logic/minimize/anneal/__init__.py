"""Annealing one circuit. `round` is the way in; docs/method.md explains one move."""
