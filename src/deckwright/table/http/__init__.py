"""The table's HTTP and WebSocket interface."""
