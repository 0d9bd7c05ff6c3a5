from concurrent.futures import ThreadPoolExecutor

import pytest
from numpy.testing import assert_array_equal
from threadpoolctl import threadpool_limits

import firth
import samples
from firth.counting import cooccurrence
from firth.data import sparse
from samples import files


@pytest.fixture(scope="module")
def large():
    return samples.zipfian(1_000_000, 20_000)


@pytest.mark.parametrize("solver", ["lanczos", "randomized"])
def test_the_same_bytes_at_any_thread_count(large, tmp_path, solver):
    for threads in (1, 2, 3):
        with threadpool_limits(threads):
            model = firth.train(large, dim=40, weighting="harmonic", solver=solver, threads=threads)
        model.save(tmp_path / str(threads))
    assert len(model.counts.stored.main.cells.blocks) > 3
    assert files(tmp_path / "1") == files(tmp_path / "2") == files(tmp_path / "3")


def test_the_same_bytes_from_saved_counts_however_blocks_are_cut(large, tmp_path, monkeypatch):
    firth.train(large, dim=20).save(tmp_path / "direct")
    monkeypatch.setattr(cooccurrence, "_PAIRS_PER_BLOCK", 100_000)
    monkeypatch.setattr(sparse, "CELLS_PER_BLOCK", 70_000)
    firth.count(large, window=10, weighting="harmonic", adjacent=True).save(tmp_path / "counts")
    firth.train(tmp_path / "counts", dim=20).save(tmp_path / "staged")
    assert files(tmp_path / "direct") == files(tmp_path / "staged")


def test_runs_that_overlap_do_not_disturb_each_other():
    text = samples.zipfian(50_000, 3000)
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: firth.train(text, dim=20, min_count=1), range(3))
    for other in others:
        assert_array_equal(other.vectors, first.vectors)


def test_train_is_the_stages_with_the_recipe(corpus, model):
    counts = firth.count(corpus, window=10, weighting="harmonic", adjacent=True)
    weights = {"alpha": 0.6, "subsample": 1e-5, "adjacent_weight": 0.85, "row_power": 0.1}
    staged = firth.svd(firth.soft_pmi(counts, **weights), dim=8, power=0.25)
    model = model.truncate(power=0.25)
    assert_array_equal(staged.vectors, model.vectors)
    assert staged.settings.items() <= model.settings.items()


def test_like_repeats_every_setting_and_options_override_it(corpus, tmp_path):
    first = firth.train(
        corpus,
        dim=5,
        window=2,
        sides="left",
        shift=1.5,
        vocab=samples.sentences(40)[0].split() + list(samples.KIND_OF),
    )
    first.save(tmp_path)
    again = firth.train(corpus, like=tmp_path)
    assert again.settings == first.settings
    assert_array_equal(again.vectors, first.vectors)
    assert firth.train(corpus, like=first, dim=3).settings == first.settings | {"dim": 3}


def test_like_does_not_add_the_recipe_to_a_model_made_by_stages(corpus):
    plain = firth.svd(firth.ppmi(firth.count(corpus)), dim=4)
    assert_array_equal(firth.train(corpus, like=plain).vectors, plain.vectors)


def test_counts_cannot_be_given_another_window(model):
    with pytest.raises(firth.SettingError, match=r"`window` 10 \(not 2\)"):
        firth.train(model.counts, window=2)


def test_a_users_matrix_trains_without_subsampling():
    counts = firth.Counts.from_matrix(samples.DICKENS_COUNTS, samples.DICKENS_WORDS)
    assert firth.train(counts, dim=3).similar("best")[0].word == "worst"


def test_three_words_cannot_fill_the_default_dimensions():
    with pytest.warns(firth.FirthWarning, match="have 3 dimensions and not 25"):
        assert firth.train(["one two three"], min_count=1).vectors.shape == (3, 3)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"windw": 2}, "no option 'windw'. Did you mean 'window'"),
        ({"window": 0}, "`window` must be a whole number, at least 1"),
        ({"window": 2.5}, "`window` must be a whole number"),
        ({"dim": 10**9}, "`dim` .* at most 20,000"),
        ({"power": float("nan")}, "`power` must be a number"),
        ({"alpha": 10**400}, "`alpha` must be a number"),
        ({"weighting": "cubic"}, "`weighting` must be one of uniform, harmonic"),
        ({"threads": 0}, "`threads`"),
        ({"method": "magic"}, "`method` must be one of"),
    ],
)
def test_a_setting_is_refused_before_any_text_is_read(option, message):
    with pytest.raises(firth.SettingError, match=message):
        firth.train("no such file", **option)


def test_an_option_without_effect_is_not_ignored_in_silence(corpus):
    with pytest.warns(firth.FirthWarning, match="`decay` has no effect without `weighting="):
        firth.count(corpus, decay=2)


def test_progress_goes_through_the_stages_in_order(corpus):
    events = []
    firth.train(corpus, dim=4, solver="lanczos", progress=events.append)
    stages = list(dict.fromkeys(event.stage for event in events if event.stage != "Compiling"))
    assert stages == ["Reading", "Counting", "Reweighting", "Compressing"]
    assert all(event.done <= (event.total or 0) for event in events)


def test_every_public_name_resolves():
    assert all(getattr(firth, name) is not None for name in firth.__all__)
    assert not hasattr(firth, "nonsense")
