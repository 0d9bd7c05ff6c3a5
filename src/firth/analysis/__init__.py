"""Statistics on a corpus: which words differ between groups, and how stable an answer is."""
