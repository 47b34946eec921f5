"""The annealer's compiled inner loop. docs/minimizer.md explains one move."""
