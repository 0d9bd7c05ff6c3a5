import gzip
import os
import pickle
import socket
import textwrap

import pandas
import psutil
import pytest
from dask.sizeof import sizeof
from distributed import Client, LocalCluster, get_worker

import firth
import samples
from firth.cluster import connection, counting, matrix, remote
from firth.engines.threads import Workers
from firth.text import shards
from firth.text.inputs import InputFile, Part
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
    monkeypatch.setattr(shards, "SMALLEST_SHARD", 1000)
    monkeypatch.setattr(counting, "_LARGEST_SHARD", 50_001)
    monkeypatch.setattr(counting, "_SENT_SHARD", 50_001)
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


def as_table(folder, kind):
    """With quotes, separators and line breaks in the text, which is the first column."""
    texts = [line.replace(" ", ',\n"', 1) if at % 3 else line for at, line in enumerate(TEXT)]
    frame = pandas.DataFrame(
        {"text": texts, "half": [at * 2 // len(TEXT) for at in range(len(TEXT))]}
    )
    path = folder / f"table.{kind}"
    if kind == "jsonl":
        frame.to_json(path, orient="records", lines=True)
    elif kind == "parquet":
        frame.to_parquet(path, row_group_size=len(frame) // 2 + 7, compression=None)
    else:
        frame.to_csv(path, index=False, sep="\t" if kind == "tsv" else ",", encoding="utf-8-sig")
    return path


@pytest.fixture
def plans(monkeypatch):
    """The number of shards in each plan that is made."""
    made, plan = [], counting.named_shards

    def watched(*given, **named):
        made.append(len(found := plan(*given, **named)))
        return found

    monkeypatch.setattr(counting, "named_shards", watched)
    return made


@pytest.mark.parametrize("kind", ["csv", "tsv", "jsonl", "parquet"])
def test_a_large_table_is_split(client, text, plans, kind):
    how = {"corpus": as_table(text.parent, kind), "column": "text", "where": "half=1"}
    assert_same_counts(firth.count(scheduler=client, **how), firth.count(**how))
    assert len(plans) == 1
    assert plans[0] >= 4
    with pytest.raises(firth.InputError, match="No document meets"):
        firth.count(scheduler=client, **how | {"where": "half=7"})


def test_paragraphs_are_split_and_wrapped_lines_are_noticed(client, text, plans):
    joined = (" ".join(TEXT[at : at + 9]) for at in range(0, len(TEXT), 9))
    text.write_text("\n \n".join(map(textwrap.fill, joined)))
    expected = firth.count(text, documents="paragraph")
    assert_same_counts(firth.count(text, scheduler=client, documents="paragraph"), expected)
    with pytest.warns(firth.FirthWarning, match="Lines are wrapped"):
        found = firth.count(text, scheduler=client)
    assert (found.matrix != expected.matrix).nnz == 0
    assert min(plans) >= 4


def test_a_stray_quote_misplaces_no_row_and_an_error_has_its_true_line(client, text):
    rows = as_table(text.parent, "csv").read_text("utf-8-sig").replace("\n", '\n5" w1,0\n', 1)
    (path := text.parent / "table.csv").write_text(rows)
    assert_same_counts(
        firth.count(path, column="text", scheduler=client), firth.count(path, column="text")
    )
    path.write_text(rows + "a,b,c\n")
    with pytest.raises(firth.InputError, match=f"line {rows.count(chr(10)) + 1:,}:"):
        firth.count(path, column="text", scheduler=client)


@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_a_line_belongs_to_one_shard_wherever_the_cuts_fall(tmp_path, size):
    (file := tmp_path / "text").write_bytes(text := b"ab\n\ncdefghijk\nl\nm")
    source = InputFile("text", "text", "text", len(text), lambda: file.open("rb"))
    parts = shards._cut(source, range(size, len(text), size), shards._end_of_line, Part("line"))
    read = [part.raw().read() for part in parts]
    assert read[0] + b"".join(part[1:] for part in read[1:]) == text
    assert all(part.endswith(b"\n") for part in read[:-1])


def test_a_cluster_checks_the_annotations_as_one_machine_does(client, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("the/at cat/nn sat/vb\n" * 20)
    with pytest.raises(firth.InputError, match="has no lemmas"):
        firth.count(tmp_path, format="tagged", token="lemma", scheduler=client)


@pytest.mark.parametrize("counts", [True, False])
def test_the_default_recipe_gives_one_machine_s_bytes(client, text, counts, tmp_path):
    expected = firth.train(text, core=500, counts=counts)
    firth.train(text, core=500, counts=counts, scheduler=client).save(tmp_path / "model")
    found = firth.load(tmp_path / "model")
    assert found.vectors.tobytes() == expected.vectors.tobytes()
    if counts:
        assert_same_counts(found.counts, expected.counts)
        assert found.associated("w5") == expected.associated("w5")


def test_no_bulk_data_passes_through_the_scheduler(client, text, monkeypatch):
    scheduler, sizes = client.cluster.scheduler, []
    for name in ("gather", "scatter"):
        monkeypatch.setitem(scheduler.handlers, name, None)
    submit = client.submit
    spy = lambda task, *a, **k: sizes.append(len(pickle.dumps(task))) or submit(task, *a, **k)  # noqa: E731
    monkeypatch.setattr(client, "submit", spy)
    firth.train(TEXT, scheduler=client, core=500, **SVD)
    assert max(sizes) < 10_000


def test_dask_is_told_true_sizes():
    cells = firth.count(TEXT).stored.main.cells
    assert 8 * cells.nnz < sizeof(remote.Sized(cells)) < 10 * cells.nnz + 100_000


def test_the_table_stays_on_the_workers(client, text, monkeypatch):
    monkeypatch.setattr(matrix.SpreadMatrix, "blocks", None)
    local = firth.train(text, **SVD)
    monkeypatch.delattr("firth.training.pipeline.HeldBands")
    assert overlap(firth.train(text, scheduler=client, **SVD), local) > 0.99
    assert overlap(firth.train(local.counts, scheduler=client, **SVD), local) > 0.99


def test_only_the_core_reaches_the_solver(client, text, monkeypatch):
    local = firth.train(text, core=500, **SVD)
    monkeypatch.delattr("firth.training.pipeline.HeldBands")
    monkeypatch.delattr(matrix.SpreadMatrix, "of")
    assert overlap(firth.train(text, scheduler=client, core=500, **SVD), local) > 0.99


@pytest.mark.parametrize(
    ("stage", "core", "sent"),
    [("Counting", 0, True), ("Compressing", 0, False), ("Projecting", 500, False)],
)
def test_a_killed_worker_changes_nothing(client, text, stage, core, sent):
    text = TEXT if sent else text
    client.wait_for_workers(2)
    expected = firth.train(text, scheduler=client, core=core, **SVD)
    victims = list(client.run(os.getpid).values())[: 1 + sent]

    def kill(progress):
        while progress.stage == stage and progress.done and victims:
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
    monkeypatch.setattr(remote, "__version__", "9.9")
    with pytest.raises(firth.ClusterError, match=r"needs Firth 9\.9"):
        firth.count(text, scheduler=client)


def test_workers_keep_to_their_memory_limit_and_map_no_file(client):
    def look():
        with connection.on_worker() as (workers, _):
            return (
                workers.budget.size,
                workers.budget.has_room(1 << 50),
                get_worker().memory_manager.memory_limit,
            )

    with connection.connect(client, Workers()) as cluster:
        ((size, has_room, limit),) = cluster.fetch([cluster.task(look)])
    assert (size, has_room) == (limit, True)


def test_a_model_passes_to_a_worker(client, model):
    assert client.submit(firth.Model.similar, model, "cat").result() == model.similar("cat")
