"""Search: make an index of documents, update it, rank its documents and score the ranking.

`Index` is public, and its `stored` is the `Collection` of its documents. Other packages make one
with `reading`, `building`, `arrivals` and `updating`, which load the compiler as a query must not.
`evaluation` and `trec` have queries, judgements and runs in files.
"""
