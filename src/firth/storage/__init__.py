"""Folders on disk: a manifest, and the subfolder of arrays that it names."""
