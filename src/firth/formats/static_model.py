"""Write a static embedding model, which sentence-transformers and model2vec both load."""

import json
import re
import textwrap
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from firth.data.tokenizer import BROKEN_WORD, Tokenizer
from firth.engines.arrays import Array
from firth.errors import InputError, listed, need
from firth.settings import flag
from firth.version import __version__

FORMAT = "sentence-transformers"
# These need code that a tokenizer.json cannot hold.
_NOT_PORTABLE = "stem", "phrase_list", "segment", "social", "pattern", "item_separator", "tokenizer"
# No token has a space, so this is no word of the vocabulary.
_UNKNOWN = "[unknown word]"
# The library lower-cases each letter by itself, so it would miss a final sigma.
_FINAL_SIGMA = r"(?<=[\p{Lu}\p{Ll}\p{Lt}\p{Mn}])\u03a3(?![\p{Mn}'.:\u00b7]*[\p{Lu}\p{Ll}\p{Lt}])"
_MODULES = {"": "StaticEmbedding", "1_Normalize": "Normalize"}
_CARD = """---
library_name: sentence-transformers
pipeline_tag: sentence-similarity
tags: [sentence-transformers, model2vec, static-embeddings, firth]
---

# Word vectors made by Firth

Firth {version} gave these {words:,} words their {dim} dimensions. A text's vector is the mean of
its words' vectors, in which common words weigh less, at length 1. Other words are passed over.

    from sentence_transformers import SentenceTransformer
    vectors = SentenceTransformer("this/folder").encode(["a text"])

    from model2vec import StaticModel
    vectors = StaticModel.from_pretrained("this/folder").encode(["a text"], max_length=None)

## The text and the settings

{facts}
"""


class StaticModel(NamedTuple):
    """`rows` are the words' vectors times their weights, and `tokenizer_of` gives `tokenizer`.

    `facts` go on the model card.
    """

    words: list[str]
    rows: Array
    tokenizer: Any
    facts: dict[str, Any]


def write(model: StaticModel, weights: BinaryIO, *files: BinaryIO) -> None:
    """The files are those that `storage.destination` lists for this format."""
    tokenizer, dim = model.tokenizer, model.rows.shape[1]
    rows = np.vstack([model.rows, np.zeros(dim)], dtype=np.float32, casting="unsafe")
    weights.write(need("safetensors.numpy", f"The format {FORMAT}").save({"embeddings": rows}))
    config = {"model_type": "model2vec", "hidden_dim": dim, "normalize": True, "max_length": None}
    modules = [
        {"idx": at, "name": str(at), "path": path, "type": f"sentence_transformers.models.{kind}"}
        for at, (path, kind) in enumerate(_MODULES.items())
    ]
    # A list of words may hold some that the vocabulary does not.
    facts = {
        name: f"{len(value):,} items" if isinstance(value, list | tuple) else value
        for name, value in model.facts.items()
    }
    shown = textwrap.indent(json.dumps(facts, indent=2, default=str), "    ")
    card = _CARD.format(version=__version__, words=len(model.words), dim=dim, facts=shown)
    texts = tokenizer.to_str(), json.dumps(config), json.dumps(modules), card
    for file, text in zip(files, texts, strict=True):
        file.write(text.encode())


def tokenizer_of(words: list[str], own: Tokenizer) -> Any:
    """Stop words and dropped numbers need no rule, since the vocabulary lacks them."""
    if others := [flag(name) for name in _NOT_PORTABLE if getattr(own, name)]:
        raise InputError(
            f"The tokenisers of {FORMAT} cannot do what {listed(others)} did to this model's text"
            f"{', or --phrases' * bool(own.phrase_list)}. Train without that, or use `firth embed`."
        )
    library = need("tokenizers", f"The format {FORMAT}")
    change = library.normalizers

    def regex(pattern: str) -> Any:
        return library.Regex(re.sub(r"\\U([0-9a-f]{8})", r"\\x{\1}", pattern))

    steps = [change.Replace(regex(BROKEN_WORD), "")] * own.dehyphenate
    if own.split != "given":
        steps += [change.NFC()] * own.turkish
        steps += (change.Replace(old, new) for old, new in own.replacements.items())
        steps += [
            change.Replace(regex(_FINAL_SIGMA), "\u03c2"),
            change.Lowercase(),
        ] * own.folds_case
        steps.append(change.NFC())
    if own.dropped_pattern is not None:
        steps.append(change.Replace(regex(own.dropped_pattern), " "))
    numbers = {word: number for number, word in enumerate([*words, _UNKNOWN])}
    made = library.Tokenizer(library.models.WordLevel(numbers, _UNKNOWN))
    made.normalizer = change.Sequence(steps) if steps else None
    made.pre_tokenizer = library.pre_tokenizers.Split(regex(own.token_pattern), "removed", True)
    return made
