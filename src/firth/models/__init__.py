"""Models: vectors, with the settings and the counts that they came from.

The classes of model are public. Other packages use two attributes beside `vocabulary` and `form`:

- `space` is the geometry: rows, lengths, unit vectors and cosines.
- `stored` is what training left: the counts, and an SVD's factors, GloVe's state or the prior.

Work that needs more of a model than these is done here, as in `aligning` and `tracing`.
"""
