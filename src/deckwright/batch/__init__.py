"""Plays many games without leaving compiled code, and hands back columns."""
