"""Minimizing a circuit that is too large for a truth table, a part at a time."""
