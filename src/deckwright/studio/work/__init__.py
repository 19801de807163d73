"""What runs in worker processes. All that loads or plays an untried save is here."""
