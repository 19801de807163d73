"""Worker processes for whatever runs a game's code at length: the lab's games, a table's bots."""
