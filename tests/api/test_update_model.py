"""What an updated model takes from its training: the prior, and the size of the text."""

import pickle

import pytest

import firth
import samples

pytestmark = pytest.mark.filterwarnings("ignore::firth.FirthWarning")

SMALL, LARGE = samples.zipfian(3000, 400, seed=1), samples.zipfian(45_000, 400, seed=2)


@pytest.fixture(scope="module")
def prior():
    return firth.train(LARGE, dim=10)


def test_new_words_get_their_prior(prior, tmp_path):
    prior.save(tmp_path / "prior")
    firth.train(SMALL, prior=tmp_path / "prior").save(tmp_path / "model")
    whole = firth.train(SMALL + LARGE, prior=prior).prior["shared"]
    assert firth.load(tmp_path / "model").prior["shared"] < whole
    assert firth.update(tmp_path / "model", LARGE).prior["shared"] == whole
    assert firth.update(firth.train(SMALL, prior=prior), LARGE).prior["shared"] == whole


def test_a_prior_that_is_gone_or_changed_is_asked_for(prior, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "more.txt").write_text("\n".join(LARGE))
    prior.save("prior")
    firth.train(SMALL, prior="prior").save("model")
    (tmp_path / "prior").rename("moved")
    assert "Pass it with --prior" in cli.error("update", "model", "more.txt", "-o", "new")
    prior.truncate(5).save("prior")
    assert "has changed" in cli.error("update", "model", "more.txt", "-o", "new")
    cli.ok("update", "model", "more.txt", "-o", "new", "--prior", "moved")
    assert firth.load("new").prior["name"] == "moved"


def test_a_dimension_that_was_not_given_follows_the_size():
    old, fresh = pickle.loads(pickle.dumps(firth.train(SMALL))), firth.train(SMALL + LARGE)
    with pytest.warns(firth.FirthWarning, match="supports 50 dimensions, and the model had 25"):
        new = firth.update(old, LARGE)
    assert new.settings == fresh.settings
    old.stored.by_size = None
    assert firth.update(old, LARGE).dim == 50


def test_a_dimension_that_was_given_stays(tmp_path):
    firth.train(SMALL, dim=25).save(tmp_path)
    assert firth.update(tmp_path, LARGE).dim == 25
    assert firth.update(firth.train(SMALL).truncate(20), LARGE).dim == 20
    held = firth.update(firth.train(SMALL), SMALL[:9], dim=10)
    assert (held.dim, firth.update(held, LARGE).dim) == (10, 10)
