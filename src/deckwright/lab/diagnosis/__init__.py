"""Finding a game's flaws unasked: screen for suspects, then try each on fresh deals."""
