"""A game in progress, and moves as text."""
