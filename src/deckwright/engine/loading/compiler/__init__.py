"""Compiles the kit, the bots, the batch and one game together with mypyc, into the user's cache."""
