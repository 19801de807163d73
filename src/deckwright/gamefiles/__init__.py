"""A game's files, their version, and the rulebook that they declare."""
