"""Loading a game, compiled or not, with its look and its house rules."""
