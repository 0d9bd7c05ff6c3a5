import struct
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from numpy.testing import assert_allclose, assert_array_equal

import samples

CORPUS = "\n".join(samples.sentences(200)).encode()


@pytest.fixture
def program(cli, tmp_path, monkeypatch):
    """Runs a program in a folder that holds the first three programs' output."""
    monkeypatch.chdir(tmp_path)

    def run(command, source=b""):
        return cli.ok("stanford", *command.split(), input=source).stdout_bytes

    Path("vocab.txt").write_bytes(run("vocab_count", CORPUS))
    Path("cooccurrence.shuf.bin").write_bytes(run("shuffle", run("cooccur", CORPUS)))
    return run


def records(content):
    return list(struct.iter_unpack("<iid", content))


def parameters(name, dim=4):
    return np.fromfile(name).reshape(2, -1, dim + 1)


def test_tokens_are_bytes_and_ties_compare_as_signed_bytes(program):
    text = b"b\tA  a\xc3\xa9 \xe9 a x,\x0by c\rd\r\nb b"
    assert program("vocab_count", text) == b"b 3\n\xe9 1\nA 1\na\xc3\xa9 1\na 1\ncd 1\nx,\x0by 1\n"
    assert program("vocab_count -min-count 2 -verbose 0", text) == b"b 3\n"


def test_max_vocab_cuts_a_tie_across_the_alphabet(program):
    kept = program(
        "vocab_count -max-vocab 101", b"z z " + b" ".join(b"%03d" % n for n in range(1000))
    )
    words = kept.split()[::2]
    assert (len(words), words[0], words[1:]) == (101, b"z", sorted(words[1:]))
    assert words[-1] > b"100"


def test_a_long_token_is_cut_between_characters(program):
    text = b"x" * 999 + b"a " + b"x" * 5000 + b" " + "é".encode() * 600
    assert program("vocab_count", text) == b"x" * 999 + b" 2\n" + "é".encode() * 499 + b" 1\n"


@pytest.mark.parametrize("symmetric", [0, 1])
@pytest.mark.parametrize("weighted", [0, 1])
def test_cooccur_equals_a_plain_loop(program, symmetric, weighted):
    words = [b"cat", b"and", b"absent", b"the", b"runs"]
    Path("few.txt").write_bytes(b"".join(word + b" 1\r\n" for word in words))
    expected = Counter()
    for line in CORPUS.split(b"\n"):
        ids = [words.index(token) + 1 for token in line.split() if token in words]
        for at, later in enumerate(ids):
            for distance, earlier in enumerate(ids[:at][::-1][:2], 1):
                for pair in [(earlier, later), (later, earlier)][: 1 + symmetric]:
                    expected[pair] += 1 / distance if weighted else 1
    flags = f"-symmetric {symmetric} -distance-weighting {weighted} -memory 4.0"
    found = records(program(f"cooccur -vocab-file few.txt -window-size 2 {flags}", CORPUS))
    assert found == [
        (*pair, pytest.approx(value, 1e-12)) for pair, value in sorted(expected.items())
    ]


def test_shuffle_keeps_the_records_and_repeats(program):
    ordered = program("cooccur", CORPUS)
    first, again, other = (program(f"shuffle -seed {seed}", ordered) for seed in (1, 1, 2))
    assert first == again != other
    assert sorted(records(first)) == records(ordered) != records(first)


def test_text_and_binary_outputs_agree(program):
    for model in (0, 1, 2):
        program(f"glove -vector-size 4 -iter 2 -binary 2 -model {model} -write-header 1")
        w, c = parameters("vectors.bin")
        expected = [np.hstack([w, c]), w[:, :4], (w + c)[:, :4]][model]
        header, *lines = (line.split(" ") for line in Path("vectors.txt").read_text().splitlines())
        assert header == [str(len(w)), "4"]
        assert [line[0] for line in lines] == [*Path("vocab.txt").read_text().split()[::2], "<unk>"]
        values = np.array([line[1:] for line in lines], float)
        assert_allclose(values, [*expected, expected.mean(axis=0)], atol=5.1e-7)
    assert_allclose(KeyedVectors.load_word2vec_format("vectors.txt").vectors, expected, atol=1e-6)


def test_checkpoints_and_accumulators_carry_a_run_on(program):
    flags = "glove -vector-size 4 -binary 1 -x-max 10"
    program(f"{flags} -iter 4 -checkpoint-every 2 -save-gradsq 1 -save-init-param 1")
    assert abs(parameters("vectors.000.bin")).max() <= 0.5 / 4
    assert (parameters("gradsq.000.bin") == 1).all()
    program(
        f"{flags} -iter 2 -save-file again -load-init-param 1 -init-param-file vectors.002.bin "
        "-load-init-gradsq 1 -init-gradsq-file gradsq.002.bin"
    )
    assert_array_equal(parameters("again.bin"), parameters("vectors.bin"))


def test_the_same_bytes_at_any_thread_count(program):
    text = "\n".join(samples.zipfian(50_000, 5000)).encode()
    Path("vocab.txt").write_bytes(program("vocab_count", text))
    Path("pairs").write_bytes(program("shuffle", program("cooccur -window-size 3", text)))
    for threads in (1, 2, 3):
        program(
            f"glove -input-file pairs -iter 2 -binary 1 -threads {threads} -save-file {threads}"
        )
    assert Path("1.bin").read_bytes() == Path("2.bin").read_bytes() == Path("3.bin").read_bytes()


@pytest.mark.usefixtures("program")
def test_an_unknown_flag_is_passed_over_with_a_warning(cli):
    result = cli.ok("stanford", "vocab_count", "-mincount", 2, input=b"a")
    assert result.stdout == "a 1\n"
    assert "Did you mean '-min-count'" in result.stderr
    assert "no effect" in cli.ok("stanford", "shuffle", "-h").stdout


@pytest.mark.parametrize(
    ("command", "content", "message"),
    [
        ("vocab_count", b"a <unk>", "has the word <unk>"),
        ("vocab_count", "a b".encode("utf-16"), "zero bytes"),
        ("vocab_count -min-count", b"", "needs a value"),
        ("cooccur -window-size wide", b"", "Error: -window-size must be a whole number"),
        ("cooccur -vocab-file bad", b"a 1\nb\n", "line 2: expected a word and its count"),
        ("cooccur -vocab-file bad", b"a 1\na 1\n", "is on line 1 too"),
        ("shuffle", b"x" * 17, "cut short"),
        ("glove -input-file bad", b"", "holds no co-occurrences"),
        ("glove -input-file bad", struct.pack("<iid", 1, 9999, 1), "beyond the vocabulary"),
        ("glove -input-file bad", struct.pack("<iid", 1, 1, np.nan), "negative or no number"),
        ("glove -input-file absent", b"", "Cannot read absent"),
        ("glove -load-init-param 1 -init-param-file bad", b"x" * 8, "has 8 bytes"),
        ("glove -eta 1e6", b"", "Lower -eta"),
    ],
)
@pytest.mark.usefixtures("program")
def test_bad_input_gets_one_message_and_no_vectors(cli, command, content, message):
    Path("bad").write_bytes(content)
    assert message in cli.error("stanford", *command.split(), input=content)
    assert not Path("vectors.txt").exists()
