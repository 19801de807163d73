"""Games as files, and back."""
