"""What passes between the stages: tokens, vocabularies, counts, tables and their factors.

`Counts` and `Table` are public. Other packages reach what users need not see through three
attributes, which models and indexes have too, and which may change in any release:

- `vocabulary` has the words, and looks them up.
- `stored` has the arrays: a `StoredCounts` or a `StoredTable`.
- `form` says how the class is saved and read. The functions of `base` use it.
"""
