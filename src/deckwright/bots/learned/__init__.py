"""Bots that play a learned policy: its features, its network and its memory."""
