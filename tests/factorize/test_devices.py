import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import firth
import samples
from firth.engines import tensors
from firth.factorize import devices, lanczos
from firth.factorize.multiplier import Multiplier

torch = pytest.importorskip("torch")
DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available()]
TEXT = samples.zipfian(40_000, 1500)
TABLE = firth.ppmi(firth.count(TEXT))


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


def test_apple_s_gpus_are_refused():
    with pytest.raises(firth.SettingError, match="no sparse product"):
        firth.svd(TABLE, device="mps")


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("options", [{}, {"core": 0}, {"subwords": True}, {"counts": False}])
def test_training_multiplies_only_on_the_device(device, options, monkeypatch):
    options = {"dim": 12, "core": 600} | options
    expected = firth.train(TEXT, **options)
    for name in ("operator.times_panel", "multiplier.times_panel", "basis.add_combinations"):
        monkeypatch.delattr(f"firth.factorize.{name}")
    monkeypatch.delattr(Multiplier, "dot")
    found = firth.train(TEXT, device=device, **options)
    assert_allclose(found.singular_values, expected.singular_values, rtol=1e-3)
    assert samples.overlap(found, expected) > 0.98


def test_bands_that_do_not_fit_pass_through(monkeypatch):
    monkeypatch.setattr(devices, "_CELLS_PER_BAND", 5000)
    expected, sent, send = firth.svd(TABLE, dim=20, device="cpu"), [], devices.Device.sparse
    monkeypatch.setattr(devices.Device, "sparse", lambda *given: sent.append(1) or send(*given))
    firth.svd(TABLE, dim=20, device="cpu")
    once = len(sent)
    monkeypatch.setattr(devices.Device, "keeps", lambda *_: False)
    assert_array_equal(firth.svd(TABLE, dim=20, device="cpu").vectors, expected.vectors)
    assert len(sent) > 4 * once


def test_a_device_that_is_too_small_is_refused_before_counting(monkeypatch):
    monkeypatch.setattr(tensors, "free_memory", lambda _: 20_000_000)
    monkeypatch.delattr("firth.counting.counter.count_blocks")
    with pytest.raises(firth.SettingError, match=r"needs about \d+MB .* has 20MB free"):
        firth.train(TEXT, device="cpu")


def test_running_out_of_memory_gives_a_message(monkeypatch):
    def full(*_, **__):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(torch, "zeros", full)
    with pytest.raises(firth.SettingError, match=r"needs about \d+MB .* ran out"):
        firth.svd(TABLE, dim=20, device="cpu")


def test_the_solve_sets_the_precision_that_it_needs(monkeypatch):
    seen, gram = set(), devices._DeviceBasis._gram
    spy = lambda self: seen.add(torch.get_float32_matmul_precision()) or gram(self)  # noqa: E731
    monkeypatch.setattr(devices._DeviceBasis, "_gram", spy)
    torch.set_float32_matmul_precision("medium")
    try:
        with torch.autocast("cpu"), pytest.warns(firth.FirthWarning, match="has rank 8"):
            firth.svd(samples.with_spectrum(np.arange(8.0, 0, -1), 400, 300), dim=15, device="cpu")
        assert torch.get_float32_matmul_precision() == "medium"
    finally:
        torch.set_float32_matmul_precision("highest")
    assert seen == {"highest"}
