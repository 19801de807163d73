"""Players for any game. A bot sees only worlds imagined from its own seat's knowledge."""
