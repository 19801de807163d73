"""Playing in a terminal. All that is drawn for a seat comes from its view."""
