from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

import firth
from firth.data.vocabulary import Vocabulary
from firth.models.base import imported

QUESTIONS = datapath("questions-words.txt")
PAIRS = [("cat", "dog", 9.5), ("cat", "bus", 1.5), ("car", "bus", 8.0), ("cat", "unicorn", 5.0)]


@pytest.fixture(scope="module")
def both():
    """Random vectors in which analogies often hold, with words that differ only by case."""
    random = np.random.default_rng(0)
    vectors = {}
    relation = None
    for line in Path(QUESTIONS).read_text().splitlines():
        if line.startswith(":"):
            relation = random.standard_normal(12)
        else:
            a, b = line.split()[:2]
            vectors.setdefault(a, random.standard_normal(12))
            vectors.setdefault(b, vectors[a] + relation + 0.4 * random.standard_normal(12))
    for line in Path(datapath("wordsim353.tsv")).read_text().splitlines()[2:300]:
        vectors |= {word: random.standard_normal(12) for word in line.split()[:2]}
    vectors |= {
        w.upper(): v + 0.3 * random.standard_normal(12) for w, v in list(vectors.items())[::7]
    }
    words = random.permutation(list(vectors)).tolist()
    array = np.array([vectors[word] for word in words], np.float32)
    peer = KeyedVectors(12)
    peer.add_vectors(words, array)
    return imported(Vocabulary(words), array), peer


@pytest.mark.parametrize("max_words", [900, 300_000])
def test_word_pairs_equal_gensim(both, max_words):
    model, peer = both
    pearson, spearman, skipped = peer.evaluate_word_pairs(
        datapath("wordsim353.tsv"), restrict_vocab=max_words
    )
    score = firth.evaluate(model, datapath("wordsim353.tsv"), max_words=max_words)
    expected = [pearson.statistic, spearman.statistic, 1 - skipped / 100]
    assert [score.pearson, score.spearman, score.coverage] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("max_words", [900, 300_000])
def test_analogies_equal_gensim_in_every_section(both, max_words):
    model, peer = both
    accuracy, sections = peer.evaluate_word_analogies(QUESTIONS, restrict_vocab=max_words)
    score = firth.evaluate(model, QUESTIONS, max_words=max_words)
    assert 0.1 < score.accuracy == accuracy < 0.9
    assert [(part.name, part.correct, part.used - part.correct) for part in score.sections] == [
        (part["section"], len(part["correct"]), len(part["incorrect"])) for part in sections[:-1]
    ]
    assert score.coverage == score.used / 19_544


@pytest.mark.parametrize("method", ["add", "mul"])
def test_a_question_is_right_when_the_query_would_answer_it(model, tmp_path, method):
    first, second = model.analogy("cat", "furry", "bus", n=2, method=method)
    (tmp_path / "set.txt").write_text(f"cat furry bus {first.word}\ncat furry bus {second.word}")
    score = firth.evaluate(model, tmp_path / "set.txt", method=method)
    assert (score.correct, score.used, score.sections) == (1, 2, ())


def spelled(separator, decimal="."):
    return [separator.join([a, b, str(score).replace(".", decimal)]) for a, b, score in PAIRS]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + "\r\n".join(spelled("\t")) + "\r\n\r\n",
        "\r".join(spelled("  ")).upper(),
        "\n".join(["# made up", "Word 1,Word 2,Score", *spelled(","), ",,"]),
        "\n".join(spelled(";", ",")),
        "\n".join('"' + line + '"' for line in spelled('","')),
    ],
)
def test_a_set_as_people_save_it(model, tmp_path, text):
    (tmp_path / "set.txt").write_text("\n".join(spelled("\t")))
    expected = firth.evaluate(model, tmp_path / "set.txt")
    assert (expected.used, expected.total) == (3, 4)
    (tmp_path / "set.txt").write_bytes(text.encode())
    assert firth.evaluate(model, tmp_path / "set.txt") == expected


@pytest.mark.parametrize("text", ["x y 1\ny z 2", ": part\nw x y z"])
def test_no_known_word_gives_no_score(model, tmp_path, text):
    (tmp_path / "set.txt").write_text(text)
    score = firth.evaluate(model, tmp_path / "set.txt")
    assert (score[1], score.coverage) == (None, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "has no word pairs"),
        ("cat dog 1\ncat bus\ncar bus 3", "line 2: expected two words and a score"),
        ("cat dog 1\ncat bus nan", "line 2"),
        ("a b c d\na b c d\na b c", "line 3: expected four words"),
        ("cat dog 7.5 3\ncat bus 1.0 4", "several columns of numbers.*score_column"),
    ],
)
def test_a_bad_line_is_named(model, tmp_path, text, message):
    (tmp_path / "set.txt").write_text(text)
    with pytest.raises(firth.InputError, match=message):
        firth.evaluate(model, tmp_path / "set.txt")
