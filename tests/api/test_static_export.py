"""The export for sentence-transformers and model2vec, read by those libraries."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import firth
import samples
from firth.data.tokenizer import Tokenizer
from firth.formats import static_model

library, model2vec = map(pytest.importorskip, ("sentence_transformers", "model2vec"))
FORMAT = {"format": "sentence-transformers"}
PIECES = [
    *(
        "Café",
        "cafe\u0301",
        "DON\u2019T",
        "l'Amour",
        "ΟΔΟΣ",
        "Σ",
        "İSTANBUL",
        "Kund:innen",
        "a:b",
        "ﬁn",
    ),
    *(
        "col·lecció",
        "well-known",
        "3.5",
        "www.a.org/b",
        "soft\u00adly",
        "Congreſs",
        "東京",
        "Straße",
    ),
    *("hy-\nphen", "$5", "(", ")", ".", "'", "-", "_", " ", " ", "\n", "\t", "\u00a0", "😂"),
]
OPTIONS = [
    *({}, {"keep_case": True}, {"turkish": True}, {"keep_hyphens": True, "elisions": True}),
    *({"urls": "drop", "dehyphenate": True}, {"urls": "keep"}, {"legacy_tokens": True}),
    *({"split": name} for name in ("tokens", "whitespace", "given")),
]


@pytest.mark.parametrize("options", OPTIONS)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=12))
def test_the_tokeniser_gives_firth_s_tokens(options, pieces):
    own, text = Tokenizer(**options), "".join(pieces)
    expected = own.tokens(text)
    assert static_model.tokenizer_of(sorted(set(expected)), own).encode(text).tokens == expected


def test_both_libraries_give_the_vectors_of_embed(cli, tmp_path):
    texts = [
        f"{line.title()}, {PIECES[at % 18]}!"
        for at, line in enumerate(samples.zipfian(20_000, 500))
    ]
    (model := firth.train(texts, dim=16, stop_words=["w3"])).save(tmp_path / "model")
    cli.ok("export", tmp_path / "model", out := tmp_path / "static", "--format", FORMAT["format"])
    asked = [*texts[:200], " ".join(texts), "unheard w1"]
    expected = firth.embed(model, asked, normalize=True).vectors
    for loaded in (
        library.SentenceTransformer(str(out)),
        model2vec.StaticModel.from_pretrained(out),
    ):
        assert_allclose(loaded.encode(asked), expected, atol=1e-4)
        assert not np.any(loaded.encode(["unheard", ""]))
    card = (out / "README.md").read_text()
    assert '"window": 10' in card
    assert "w3" not in card
    assert "--force" in cli.error("export", tmp_path / "model", out, "--format", FORMAT["format"])


@pytest.mark.parametrize(
    "options",
    [{"stem": "english"}, {"social": True}, {"phrase_list": ["w1 w2"]}, {"pattern": r"\w+"}],
)
def test_an_option_that_cannot_be_carried_over_is_named(options, tmp_path):
    model = firth.train(samples.zipfian(5000, 200), dim=4, **options)
    with pytest.raises(firth.InputError, match=next(iter(options))):
        firth.export(model, tmp_path / "static", **FORMAT)
    assert not list(tmp_path.iterdir())
