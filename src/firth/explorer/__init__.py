"""A page in the browser on which to explore a model."""
