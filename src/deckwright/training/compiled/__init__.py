"""The loops of self-play. A build compiles them along with the kit."""
