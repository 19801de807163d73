"""Finding a game's files, reading what they declare, and compiling them."""
