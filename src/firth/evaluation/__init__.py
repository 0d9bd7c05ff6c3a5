"""Score vectors on test sets, always with the share of the set that they cover."""
