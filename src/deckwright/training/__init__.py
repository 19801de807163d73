"""Learning a policy by self-play, from the rules alone."""
