"""The independent units of a corpus, by which errors are clustered."""
