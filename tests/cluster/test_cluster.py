import gzip
import os
import socket

import psutil
import pytest
from distributed import Client, LocalCluster, get_worker

import firth
import samples
from firth.cluster import connection, matrix
from firth.engines.budget import Budget
from firth.engines.threads import Workers
from firth.text import shards
from samples import assert_same_counts, overlap

TEXT = samples.zipfian(60_000, 3000)
SVD = {"denoise": 0, "dim": 12, "solver": "lanczos", "adjacent": True, "adjacent_weight": 0.5}


@pytest.fixture(scope="module")
def client():
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as it:
        yield it


@pytest.fixture
def text(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_BYTES", 50_001)
    (tmp_path / "text.txt").write_text("\r\n".join(TEXT))
    return tmp_path / "text.txt"


@pytest.mark.parametrize(
    "options",
    [
        {"weighting": "harmonic", "adjacent": True},
        {"oov": "drop"},
        {"documents": "file"},
        {"phrases": True, "phrase_threshold": 0.2},
    ],
)
def test_a_cluster_gives_the_one_pass_counts(client, text, options):
    assert_same_counts(firth.count(text, scheduler=client, **options), firth.count(text, **options))


def test_every_kind_of_corpus(client, text):
    (text.parent / "more.txt.gz").write_bytes(gzip.compress(text.read_bytes()))
    for corpus in (text.parent, f"file://{text}", TEXT, [line.split() for line in TEXT]):
        assert_same_counts(firth.count(corpus, scheduler=client), firth.count(corpus))
    kept = firth.count(text, scheduler=client, keep_rare=True)
    assert_same_counts(kept + kept, firth.count(TEXT + TEXT))


def test_copies_are_found_across_shards(client, text):
    text.write_text("\n".join(TEXT + TEXT[::2] * 2))
    spread, local = firth.count(text, scheduler=client), firth.count(text)
    assert_same_counts(spread, local)
    assert spread.corpus["copied_tokens"] == sum(2 * len(line.split()) for line in TEXT[::2])
    assert spread.stored.fingerprints.tobytes() == local.stored.fingerprints.tobytes()


@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_a_line_belongs_to_one_shard_wherever_the_cuts_fall(tmp_path, size):
    text = b"ab\n\ncdefghijk\nl\nm"
    (file := tmp_path / "text").write_bytes(text)
    parts = (slice(at, at + size) for at in range(0, len(text), size))
    read = [shards._lines_in(lambda: file.open("rb"), part).read() for part in parts]
    assert read[0] + b"".join(part[1:] for part in read[1:]) == text


def test_the_table_stays_on_the_workers(client, text, monkeypatch):
    monkeypatch.setattr(matrix.SpreadMatrix, "blocks", None)
    local = firth.train(text, **SVD)
    monkeypatch.delattr("firth.training.pipeline.ReweightedBands")
    assert overlap(firth.train(text, scheduler=client, **SVD), local) > 0.99
    assert overlap(firth.train(local.counts, scheduler=client, **SVD), local) > 0.99


def test_only_the_core_reaches_the_solver(client, text, monkeypatch):
    local = firth.train(text, core=500, **SVD)
    monkeypatch.delattr("firth.training.pipeline.ReweightedBands")
    monkeypatch.delattr(matrix.SpreadTable, "whole")
    assert overlap(firth.train(text, scheduler=client, core=500, **SVD), local) > 0.99


@pytest.mark.parametrize(
    ("stage", "core"), [("Counting", 0), ("Compressing", 0), ("Projecting", 500)]
)
def test_a_killed_worker_changes_nothing(client, text, stage, core):
    expected = firth.train(text, scheduler=client, core=core, **SVD)
    client.wait_for_workers(2)
    victims = [min(client.run(os.getpid).values())]

    def kill(progress):
        if progress.stage == stage and victims:
            psutil.Process(victims.pop()).kill()

    found = firth.train(text, scheduler=client, progress=kill, core=core, **SVD)
    assert not victims
    assert found.vectors.tobytes() == expected.vectors.tobytes()


def test_errors_and_warnings_come_home(client, text):
    text.write_bytes(text.read_bytes() + b" caf\xe9")
    with pytest.raises(firth.InputError, match="not UTF-8"):
        firth.count(text, scheduler=client)
    with pytest.warns(firth.FirthWarning, match="were replaced"):
        firth.count(text, scheduler=client, encoding_errors="replace")


def test_the_command_takes_an_address_and_urls(cli, client, text):
    url = f"file://{text.parent}/model"
    cli.ok(
        "train", f"file://{text}", "-o", url, "--dim", 8, "--scheduler", client.scheduler.address
    )
    assert overlap(firth.load(url), firth.train(text, dim=8)) > 0.99


def test_a_scheduler_that_is_not_there(monkeypatch):
    monkeypatch.setattr(connection, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(firth.ClusterError, match="No Dask scheduler"):
            firth.count(TEXT, scheduler=f"tcp://127.0.0.1:{unheard.getsockname()[1]}")


def test_a_worker_that_joins_later_is_checked(client, text, monkeypatch):
    monkeypatch.setattr(connection, "_check_workers", lambda _: None)
    monkeypatch.setattr(connection, "__version__", "9.9")
    with pytest.raises(firth.ClusterError, match=r"needs Firth 9\.9"):
        firth.count(text, scheduler=client)


@pytest.mark.parametrize("given", [True, False])
def test_workers_keep_to_their_memory_limit_and_the_temporary_folder(client, tmp_path, given):
    def look():
        with connection.on_worker() as (workers, _):
            worker = get_worker()
            limits = worker.memory_manager.memory_limit, worker.local_directory
            return workers.budget.size, str(workers.budget.folder), *limits

    local = Workers(budget=Budget(temp_dir=tmp_path if given else None))
    with connection.connect(client, local) as cluster:
        size, folder, limit, own = cluster.submit(look).result()
    assert (size, folder) == (limit, str(tmp_path) if given else own)


def test_a_model_passes_to_a_worker(client, model):
    assert client.submit(firth.Model.similar, model, "cat").result() == model.similar("cat")
