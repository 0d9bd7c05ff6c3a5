"""Compress: from a sparse table to a few dense columns."""
