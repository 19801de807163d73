"""Asking for games, and having them played and saved."""
