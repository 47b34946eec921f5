"""What `minimize` and `records` share: options, running a search, and reporting on it."""
