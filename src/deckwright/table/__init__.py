"""The browser table: a server, its storage and its web client."""
