"""Reweight: from counts to a table of how much more often than chance each pair occurs."""
