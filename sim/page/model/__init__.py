"""The script's model: the game, the chips and the page's state, with no document in sight."""
