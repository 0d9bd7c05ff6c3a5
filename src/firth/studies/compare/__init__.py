"""Which words are used differently between groups."""
