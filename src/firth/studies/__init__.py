"""Questions that are asked of the text itself. `Study` prepares a corpus once for all of them."""
