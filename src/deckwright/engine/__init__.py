"""Finds, compiles and loads games; plays them through the Python API; reads and writes records."""
