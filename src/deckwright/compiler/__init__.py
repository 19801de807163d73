"""Compiles the kit, the bots, the batch and a game with mypyc, into the user's cache."""
