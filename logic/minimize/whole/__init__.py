"""Annealing a wide circuit as a whole, on a bank of rows, with a proof now and then."""
