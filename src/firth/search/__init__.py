"""Search: make an index of documents, update it, rank its documents and score the ranking.

Other packages use `index.Index`, the functions of `reading`, `building` and `updating`, which count
and so load the compiler, and `evaluation` and `trec` for queries, judgements and runs in files.
"""
