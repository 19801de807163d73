"""The tables that are in use."""
