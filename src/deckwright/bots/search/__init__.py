"""The bot that searches imagined worlds, and its parts."""
