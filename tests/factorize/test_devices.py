import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples
from firth.engines import tensors
from firth.factorize import lanczos

torch = pytest.importorskip("torch")
DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available()]
TABLE = firth.ppmi(firth.count(samples.zipfian(40_000, 1500)))


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("solver", ["lanczos", "randomized"])
def test_a_device_agrees_with_the_default(device, solver, monkeypatch):
    expected = firth.svd(TABLE, dim=20, solver=solver)
    monkeypatch.delattr("firth.factorize.operator.times_panel")
    monkeypatch.delattr("firth.factorize.basis.add_combinations")
    found = firth.svd(TABLE, dim=20, solver=solver, device=device)
    assert_allclose(found.singular_values, expected.singular_values, rtol=1e-4)
    assert samples.overlap(found, expected) > 0.99


@pytest.mark.parametrize("shape", [(400, 300), (300, 400), (3, 2)])
def test_restarts_and_shapes(shape, monkeypatch):
    monkeypatch.setattr(lanczos, "capacity", lambda length, _: min(128, -(-length // 32) * 32))
    values = np.arange(1, min(shape) + 1) ** -0.2
    dim = min(20, *shape)
    found = firth.svd(samples.with_spectrum(values, *shape), dim=dim, device="cpu")
    assert_allclose(found.singular_values, values[:dim], rtol=1e-3)


@pytest.mark.parametrize("device", ["cuda:99", "abacus", "meta"])
def test_a_missing_device_is_refused_before_reading(device):
    with pytest.raises(firth.SettingError, match="cannot be used here"):
        firth.train("no-such-file.txt", device=device)


@pytest.mark.parametrize("options", [{"method": "glove"}, {"solver": "dense"}])
def test_nothing_falls_back_in_silence(corpus, options):
    with pytest.raises(firth.SettingError, match="`device`"):
        firth.train(corpus, device="cpu", **options)


def test_counts_and_tables_go_to_tensors_and_back(model):
    for held in (model.counts, TABLE):
        tensor = held.to_torch()
        assert tensor.layout == torch.sparse_csr
        for form in (tensor, tensor.to_sparse_coo(), tensor.to_dense()):
            back = type(held).from_matrix(form, held.words)
            assert_array_equal(back.matrix.toarray(), held.matrix.toarray())


def test_a_device_is_probed_in_single_precision(monkeypatch):
    """Apple's GPUs have no other."""
    monkeypatch.delattr(torch, "float64")
    assert tensors.find_device("cpu").type == "cpu"
