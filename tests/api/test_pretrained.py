"""Pretrained models by name. The model is a tiny one that is made here, so nothing is fetched."""

import json
import os
import shutil

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples
from firth.engines.threads import Workers
from firth.formats import pretrained

library = pytest.importorskip("sentence_transformers")
TEXT = samples.zipfian(15_000, 500, seed=1)


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FIRTH_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A transformer that reads a word as its letter and its digits."""
    import torch
    import transformers

    torch.manual_seed(0)
    base, pieces = (
        tmp_path_factory.mktemp("base"),
        ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "w"],
    )
    (base / "vocab.txt").write_text("\n".join([*pieces, *(f"##{digit}" for digit in range(10))]))
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=16, num_hidden_layers=1, **sizes)
    transformers.BertModel(config).save_pretrained(base)
    transformers.BertTokenizerFast.from_pretrained(base).save_pretrained(base)
    library.SentenceTransformer(str(base), device="cpu").save(
        str(made := base / "model"), create_model_card=False
    )
    return made


@pytest.fixture
def encoded(monkeypatch):
    """The words that reach the model."""
    seen, encode = [], pretrained.Pretrained._encoded

    def watched(self, batch, threads):
        seen.extend(batch)
        return encode(self, batch, threads)

    monkeypatch.setattr(pretrained.Pretrained, "_encoded", watched)
    return seen


@pytest.fixture
def hub(folder, monkeypatch):
    """It has the folder's model as some/model, at one commit."""
    asked, load = [], library.SentenceTransformer

    def download(name, file, revision):
        asked.append((name, revision))
        shutil.copytree(folder, snapshot := folder.parent / "c0ffee", dirs_exist_ok=True)
        return snapshot / file

    def from_hub(name, revision, **how):
        assert (name, revision, how["trust_remote_code"]) == ("some/model", "c0ffee", False)
        return load(str(folder), **how)

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    monkeypatch.setattr(library, "SentenceTransformer", from_hub)
    return asked


def test_the_prior_is_each_word_encoded_by_itself(folder):
    model = firth.train(TEXT, prior=folder)
    rows = library.SentenceTransformer(str(folder)).encode(model.words)
    expected = firth.train(TEXT, prior=firth.Model.from_vectors(model.words, rows))
    assert_allclose(model.vectors, expected.vectors, atol=1e-3)
    assert firth.train(TEXT, prior=f"hf:{folder}").prior["revision"] == model.prior["revision"]


def test_a_second_run_needs_no_hub_and_no_library(hub, cli, tmp_path):
    (text := tmp_path / "text.txt").write_text("\n".join(TEXT))
    first = firth.train(text, prior="hf:some/model")
    assert first.prior["name"] == "hf:some/model"
    assert (first.prior["revision"], first.settings["prior"]) == ("c0ffee", "hf:some/model@c0ffee")
    watched = os.environ | {"PYTHONPROFILEIMPORTTIME": "1", "HF_HUB_OFFLINE": "1"}
    command = "train", text, "-o", tmp_path / "model", "--prior", "hf:some/model"
    imported = {
        line.split(b"|")[-1].strip()
        for line in cli.process(*command, env=watched).stderr.splitlines()
    }
    assert not imported & {b"torch", b"sentence_transformers", b"huggingface_hub"}
    assert_array_equal(firth.load(tmp_path / "model").vectors, first.vectors)
    assert_array_equal(firth.train(text, like=tmp_path / "model").vectors, first.vectors)
    assert hub == [("some/model", None)]


def test_a_word_s_vector_does_not_depend_on_the_others(folder, monkeypatch, tmp_path):
    words = [f"w{number}" for number in range(300)]
    with Workers() as workers:
        together = pretrained.Pretrained(str(folder)).vectors(words, workers)
        monkeypatch.setenv("FIRTH_CACHE_DIR", str(tmp_path / "other"))
        assert_array_equal(
            pretrained.Pretrained(str(folder)).vectors(words[::-7], workers), together[::-7]
        )


@pytest.mark.usefixtures("hub")
def test_an_update_encodes_only_its_new_words(encoded, tmp_path):
    firth.train(TEXT[:300], prior="hf:some/model").save(tmp_path / "model")
    old, before = firth.load(tmp_path / "model"), len(encoded)
    with pytest.warns(firth.FirthWarning, match="pruned|rare"):
        new = firth.update(old, TEXT[300:])
    assert set(encoded[before:]) == set(new.words) - set(old.words) != set()
    assert new.prior["shared"] == len(new)
    assert (new.prior["revision"], new.settings["prior"]) == ("c0ffee", old.settings["prior"])


def test_a_changed_folder_is_noticed(folder, tmp_path):
    shutil.copytree(folder, own := tmp_path / "own")
    model = firth.train(TEXT[:300], prior=own, keep_rare=True)
    (own / "1_Pooling" / "notes.txt").write_text("changed")
    with pytest.raises(firth.InputError, match="has changed"):
        firth.update(model, TEXT[300:])


def test_a_study_takes_its_space_and_any_seed_from_it(folder):
    study = firth.Study({"red": TEXT[::2], "blue": TEXT[1::2]}, using=f"hf:{folder}")
    with pytest.warns(firth.FirthWarning, match="'w9876' is not among the text's words"):
        found = study.measure("w5", low="w1", high="w9876")
    assert [pole.words for pole in found.poles] == [["w1"], ["w9876"]]
    assert study.model.dim == 16
    assert np.isfinite(found.scores[0].estimate)


def test_what_is_no_model_is_refused_before_reading(folder, tmp_path):
    with pytest.raises(firth.InputError, match="holds no sentence-transformers model"):
        firth.train("no-such-file.txt", prior=f"hf:{tmp_path}")
    shutil.copytree(folder, own := tmp_path / "own")
    (own / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(firth.InputError, match="Cannot load"):
        firth.train("no-such-file.txt", prior=own)
    (own / "modules.json").write_text(json.dumps([{"type": "custom.Module"}]))
    with pytest.raises(firth.InputError, match=r"its own code, 'custom\.Module'"):
        firth.train("no-such-file.txt", prior=own)
    with pytest.raises(firth.InputError, match="serves as `prior`"):
        firth.load("hf:some/model")


@pytest.mark.parametrize(("name", "cause"), [("a/b", "does not answer"), ("a/b/c d", "no such")])
def test_a_name_that_cannot_be_fetched_is_refused_before_reading(name, cause, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(firth.InputError, match=cause):
        firth.train("no-such-file.txt", prior=f"hf:{name}")


def test_a_missing_extra_gives_its_install_command(monkeypatch):
    monkeypatch.setattr(pretrained, "find_spec", lambda _: None)
    with pytest.raises(firth.MissingPackageError, match="pip install"):
        firth.train(TEXT, prior="hf:some/model")
