"""Models: vectors, with the settings and the counts that they came from."""
