"""The playtest lab."""
