"""Making circuits small by simulated annealing. `search.minimize` is the way in; it needs numba."""
