"""The public functions. Each puts the stages together for one task."""
