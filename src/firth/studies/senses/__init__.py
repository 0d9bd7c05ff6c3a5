"""The clusters of a word's uses."""
