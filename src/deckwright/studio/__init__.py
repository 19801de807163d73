"""The designer's page: every save of a game is checked, playtested and ready to play."""
