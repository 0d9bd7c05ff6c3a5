"""S3, as moto's server gives it on the loopback address."""

import pytest
from numpy.testing import assert_array_equal

import firth

moto = pytest.importorskip("moto.server")
s3fs = pytest.importorskip("s3fs")


@pytest.fixture(scope="module")
def address():
    server = moto.ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield "http://{}:{}".format(*server.get_host_and_port())
    server.stop()


@pytest.fixture
def store(address, monkeypatch, tmp_path):
    """With these variables, the client looks for nothing but this server."""
    variables = {
        "AWS_ENDPOINT_URL": address,
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(tmp_path / "absent"),
        "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "absent"),
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    s3fs.S3FileSystem.clear_instance_cache()
    system = s3fs.S3FileSystem(skip_instance_cache=True, use_listings_cache=False)
    system.mkdir("bucket")
    yield system
    system.rm("bucket", recursive=True)
    s3fs.S3FileSystem.clear_instance_cache()


def mark_folder(store, name):
    store.call_s3("put_object", Bucket="bucket", Key=f"{name}/", Body=b"")


def test_a_model_is_saved_replaced_and_opened(store, model):
    model.truncate(3).save("s3://bucket/model")
    model.save("s3://bucket/model")
    assert_array_equal(firth.load("s3://bucket/model").vectors, model.vectors)
    assert len(store.glob("bucket/model/arrays-*")) == 1


@pytest.mark.parametrize("pattern", ["", "/", "/**"])
def test_a_remote_folder_is_read_as_a_local_one(store, model, pattern):
    for name in ("a.txt", "sub/b.txt", ".git/config", "sub/.ipynb_checkpoints/b.txt"):
        store.pipe(f"bucket/.texts/{name}", b"cat dog")
    for name in (".texts", ".texts/sub", ".texts/empty"):
        mark_folder(store, name)
    model.save("s3://bucket/.texts/model")
    seen = firth.preview(f"s3://bucket/.texts{pattern}")
    assert seen.files == ["s3://bucket/.texts/a.txt", "s3://bucket/.texts/sub/b.txt"]
    assert sorted(seen.skipped.values()) == [
        *["a hidden or system file"] * 2,
        "a saved Firth folder",
    ]


def test_a_mistyped_bucket_is_not_made(store, cli, corpus, saved):
    assert "bucket bukcet does not exist" in cli.error("count", corpus, "-o", "s3://bukcet/counts")
    assert "bucket bukcet does not exist" in cli.error("export", saved, "s3://bukcet/vectors.bin")
    assert not store.exists("bukcet")
    cli.ok("export", saved, "s3://bucket/new/vectors.bin")


def test_a_folder_that_has_only_its_marker_is_empty(store, model):
    mark_folder(store, "model")
    model.save("s3://bucket/model")
    assert firth.load("s3://bucket/model").words == model.words


@pytest.mark.usefixtures("store")
def test_a_missing_key_and_missing_credentials_are_named(cli, corpus, tmp_path, monkeypatch):
    commands = [
        ("count", "s3://bucket/absent.txt", "-o", tmp_path / "out"),
        ("train", "s3://bucket/absent.txt", "-o", tmp_path / "out"),
        ("info", "s3://bucket/absent"),
    ]
    for command in commands:
        assert "does not exist" in cli.error(*command)
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    s3fs.S3FileSystem.clear_instance_cache()
    for command in (*commands, ("count", corpus, "-o", "s3://bucket/counts")):
        assert "credentials" in cli.error(*command)
