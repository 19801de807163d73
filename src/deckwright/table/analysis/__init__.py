"""Bots' plays, hints and reviews, worked out in other processes."""
