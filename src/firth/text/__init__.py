"""Read: from a corpus to a stream of numbered tokens.

The rules for a token are in `data/tokenizer.py`, because a model applies them to queries too.
"""
