"""Read: from a corpus to a stream of numbered tokens."""
