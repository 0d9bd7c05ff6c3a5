import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples
from firth.settings import recipes

TEXT = samples.zipfian(30_000, 400)


def soft_pmi(counts, alpha):
    contexts = counts.sum(axis=0) ** alpha
    return np.log1p(counts / counts.sum(axis=1, keepdims=True) / (contexts / contexts.sum()) / 2)


def test_the_default_table_is_its_formula():
    model = firth.train(TEXT, dim=5)
    settings, frequencies = model.settings, model.vocabulary.frequencies
    keep = np.minimum(1, np.sqrt(settings["subsample"] * 30_000 / frequencies))
    window = firth.count(TEXT, window=10, weighting="harmonic").matrix.toarray()
    after = firth.count(TEXT, window=1, sides="right").matrix.toarray()
    blocks = [
        soft_pmi(c, settings["alpha"]) for c in (window * np.outer(keep, keep), after.T, after)
    ]
    table = np.hstack([blocks[0], *(settings["adjacent_weight"] * block for block in blocks[1:])])
    table *= frequencies[:, None] ** settings["row_power"]
    assert_allclose(model.table.matrix.toarray(), table, rtol=1e-5)
    assert_allclose(model.singular_values, np.linalg.svd(table)[1][:5], rtol=1e-4)
    for word, offset, score, count in model.associated("w30", 60):
        block, column = [None, -1, 1].index(offset), model.words.index(word)
        row = model.words.index("w30")
        assert score == pytest.approx(table[row, block * len(model) + column])
        assert count == pytest.approx((window, after.T, after)[block][row, column])


def test_the_plain_recipe_is_the_stages():
    expected = firth.svd(firth.ppmi(firth.count(TEXT)), dim=5)
    assert_array_equal(firth.train(TEXT, recipe="plain", dim=5).vectors, expected.vectors)


def test_a_stage_ignores_the_added_blocks_unless_asked():
    counts = firth.count(TEXT, adjacent=True)
    assert (firth.ppmi(counts).matrix != firth.ppmi(firth.count(TEXT)).matrix).nnz == 0
    assert set(firth.ppmi(counts, adjacent_weight=1).offsets) == {None, -1, 1}


def test_counts_without_the_blocks_say_so():
    with pytest.warns(firth.FirthWarning, match="window alone"):
        model = firth.train(firth.count(TEXT, window=10, weighting="harmonic"), dim=5)
    whole = firth.train(TEXT, dim=5).counts
    assert_array_equal(model.vectors, firth.train(whole, dim=5, adjacent=False).vectors)


def test_the_dimension_follows_the_size():
    assert [recipes.supported_dim(n) for n in (50, 50_000, 500_000, 2_000_000)] == [
        25,
        50,
        150,
        300,
    ]
    model = firth.train(TEXT)
    assert_array_equal(firth.train(TEXT, like=model).vectors, model.vectors)
    assert model.dim == 50
    wide, usual = (firth.train(TEXT, dim=dim, denoise=0).settings["power"] for dim in (200, 50))
    assert wide > usual
