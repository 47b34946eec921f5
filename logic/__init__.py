"""Boolean circuits as data: model, evaluation, file formats and minimizer. Knows no game."""
