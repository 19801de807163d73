"""The built-in games. Each is a folder, like any designer's, and is loaded the same way."""

# In the order in which they are listed.
BUILT_IN = ("twenty-below", "seven-minutes", "hearts", "go-fish", "crazy-eights", "spades")
