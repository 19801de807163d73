"""Playing a study's games: in chunks, in other processes, and saved as they finish."""
