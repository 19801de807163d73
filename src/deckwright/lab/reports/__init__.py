"""A report, and the forms that it takes: terminal text, JSON and a web page."""
