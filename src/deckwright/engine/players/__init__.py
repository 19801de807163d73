"""Bots by name, and runs of games between them."""
