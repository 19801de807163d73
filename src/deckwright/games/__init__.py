"""The built-in games. `NAME.py` holds the rules; `NAME_strategies.py` and `NAME.md` go with it."""
