"""What the rows of some games add up to."""
