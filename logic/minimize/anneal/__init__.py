"""Annealing one circuit. `round` is the way in; docs/minimizer.md explains one move."""
