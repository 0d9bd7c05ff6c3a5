"""Which words are used differently in different groups of text, and how sure that is."""
