import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array

import firth
import samples
from samples import files


@pytest.fixture(scope="module")
def counts():
    return firth.count(samples.zipfian(150_000, 8000), min_count=2, weighting="harmonic")


@pytest.fixture(scope="module")
def glove(corpus):
    return firth.train(corpus, method="glove", dim=10, min_count=1, epochs=40)


def test_the_same_bytes_at_any_thread_count(counts, tmp_path):
    for threads in (1, 2, 3):
        firth.glove(counts, epochs=2, threads=threads).save(tmp_path / str(threads))
    assert len(counts) > 4096
    assert files(tmp_path / "1") == files(tmp_path / "2") == files(tmp_path / "3")
    assert not np.array_equal(
        firth.glove(counts, epochs=2, seed=1).vectors, firth.load(tmp_path / "1").vectors
    )


def test_a_run_stopped_and_resumed_equals_one_never_stopped(counts, tmp_path):
    def interrupt(progress):
        if progress.note.startswith("Epoch 5"):
            raise KeyboardInterrupt

    options = {"dim": 10, "epochs": 7, "x_max": 5, "seed": 3}
    firth.glove(counts, **options).save(tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        firth.glove(
            counts, **options, checkpoint=tmp_path / "run", checkpoint_every=2, progress=interrupt
        )
    assert len(firth.load(tmp_path / "run").costs) == 4
    counts.save(tmp_path / "counts")
    firth.train(tmp_path / "counts", resume=tmp_path / "run", threads=1).save(tmp_path / "resumed")
    assert files(tmp_path / "resumed") == files(tmp_path / "whole")


def test_a_finished_model_takes_more_epochs(counts):
    longer = firth.glove(counts, resume=firth.glove(counts, dim=10, epochs=1), epochs=3)
    assert_array_equal(longer.vectors, firth.glove(counts, dim=10, epochs=3).vectors)


def test_a_resume_refuses_whatever_would_not_be_exact(corpus, glove, model):
    for text, options, message in [
        (samples.sentences(seed=1), {}, "fitted to other counts"),
        (corpus, {"window": 2}, "fitted to other counts"),
        (corpus, {"x_max": 50}, r"`x_max` 10.0 \(not 50.0\)"),
        (corpus, {"epochs": 2}, "has done 40 epochs"),
        (corpus, {"init": glove}, "Give one"),
        (corpus, {"resume": model}, "needs a GloVe model"),
    ]:
        with pytest.raises(firth.FirthError, match=message):
            firth.train(text, **{"resume": glove} | options)


def test_it_fits_the_logs_of_a_users_rectangular_matrix():
    random = np.random.default_rng(0)
    logs = random.normal(0, 0.7, (30, 3)) @ random.normal(0, 0.7, (3, 20)) + 3
    model = firth.glove(csr_array(np.exp(logs)), dim=3, epochs=300, x_max=1)
    fitted = model.word_vectors @ model.context_vectors.T
    assert_allclose(fitted + model.word_biases[:, None] + model.context_biases, logs, atol=0.02)
    assert_array_equal(model.vectors, model.word_vectors)
    with pytest.raises(firth.SettingError, match="columns are not its rows"):
        model.using("sum")


def test_it_answers_with_the_sum_or_with_either_side(glove, corpus, tmp_path):
    assert_array_equal(glove.vectors, glove.word_vectors + glove.context_vectors)
    assert_array_equal(glove.using("word").vectors, glove.word_vectors)
    firth.train(corpus, like=glove, use="context").save(tmp_path)
    assert_array_equal(firth.load(tmp_path).vectors, glove.context_vectors)


def test_every_query_works(glove):
    # GloVe fits only the pairs that occur, so stray words must show that the kinds differ.
    random, strays = np.random.default_rng(0), " ".join(samples.sentences()).split()[:999]
    text = [f"{line} {random.choice(strays)}" for line in samples.sentences(6000)]
    found = firth.train(text, like=glove).similar("cat", 50)
    assert {"dog", "horse", "sheep"} == set([w for w, _ in found if w in samples.KIND_OF][:3])
    best = glove.associated("cat")[0]
    assert best.score == pytest.approx(firth.ppmi(glove.counts)["cat", best.word])
    assert "cat" not in dict(glove.analogy("cat", "dog", "bus"))
    assert not glove["zebra"].any()


def test_one_sided_counts_leave_no_random_vector():
    model = firth.glove(firth.count(["first middle last"] * 5, sides="right"), dim=2)
    assert model.words == ["first", "last", "middle"]
    assert model.word_vectors.any(axis=1).tolist() == [True, False, True]
    assert model.context_vectors.any(axis=1).tolist() == [False, True, True]


def test_it_stops_when_the_cost_no_longer_falls(counts):
    costs = firth.glove(counts, dim=10, epochs=100, min_improvement=0.05).costs
    falls = 1 - np.divide(costs[1:], costs[:-1])
    assert (falls[:-1] > 0.05).all()
    assert falls[-1] <= 0.05


@pytest.mark.parametrize("method", ["glove", "svd"])
def test_a_warm_start_is_ahead_after_two_epochs(counts, method):
    earlier = firth.train(
        samples.zipfian(150_000, 8000, seed=1), method=method, dim=10, min_count=1
    )
    warm = firth.glove(counts, epochs=2, x_max=10, init=earlier)
    assert warm.costs[1] < firth.glove(counts, dim=10, epochs=2, x_max=10).costs[1]


def test_a_warm_start_needs_shared_words_and_its_dimension(counts, glove):
    with pytest.raises(firth.InputError, match="none of this vocabulary's words"):
        firth.glove(counts, init=glove)
    with pytest.raises(firth.SettingError, match=r"`dim` 10 \(not 3\)"):
        firth.glove(counts, init=glove, dim=3)


@pytest.mark.parametrize("rate", [50, 1e6])
def test_divergence_names_the_setting_and_saves_nothing(cli, corpus, tmp_path, rate):
    flags = "--method", "glove", "--learning-rate", rate, "--checkpoint", tmp_path / "run"
    assert "Lower --learning-rate" in cli.error("train", corpus, "-o", tmp_path / "m", *flags)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("dim", [2, 100])
def test_the_default_rate_copes_with_huge_counts(dim):
    random = np.random.default_rng(0)
    model = firth.glove(np.exp(random.uniform(0, 22, (60, 60))), dim=dim)
    assert model.costs[-1] < model.costs[0]


def test_another_methods_option_is_refused(corpus):
    with pytest.raises(firth.SettingError, match="`epochs` belongs to `method='glove'`"):
        firth.train(corpus, epochs=3)
    with pytest.raises(firth.SettingError, match="exponent is `weight_power`"):
        firth.train(corpus, method="glove", alpha=0.5)


def test_the_command_shows_and_stores_each_epochs_cost(cli, corpus, tmp_path):
    shown = cli.ok("train", corpus, "-o", tmp_path, "--method", "glove", "--epochs", 3).stderr
    costs = cli.json("info", tmp_path)["costs"]
    assert shown.splitlines()[:-1] == [f"Epoch {n}: cost {c:.6f}" for n, c in enumerate(costs, 1)]
    alone = firth.load(tmp_path).using("word").similar("cat")[0]
    assert cli.json("similar", tmp_path, "cat", "--use", "word")[0]["cosine"] == alone.cosine
