"""One module for each question: its experiment, its threshold, its words and its example game."""
