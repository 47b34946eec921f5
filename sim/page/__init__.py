"""The game as one HTML file, whose script evaluates the chips gate by gate."""
