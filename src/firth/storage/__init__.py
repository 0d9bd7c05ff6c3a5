"""Saving and opening: folders of arrays with a manifest, other files, and URLs."""
