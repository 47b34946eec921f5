"""A module for each subcommand, with a click command of the same name."""
