import pytest

import firth
import samples

TEXT = samples.sentences()


@pytest.mark.parametrize(
    "options", [{}, {"method": "glove", "epochs": 200}, {"sides": "left", "oov": "drop"}]
)
@pytest.mark.parametrize("word", ["pear", "drill"])
def test_a_word_left_out_lands_among_its_kind(word, options):
    model = firth.train([line for line in TEXT if word not in line], dim=12, **options)
    vector = model.infer([line for line in TEXT if word in line][:10], word.upper())
    nouns = [found.word for found in model.similar(vector, 50) if found.word in samples.KIND_OF]
    assert samples.KIND_OF[nouns[0]] == samples.KIND_OF[word]


def test_a_name_of_two_words_a_whole_text_and_the_plain_mean(model):
    near = model.similar(model.infer("the rusty Big Thing cuts and steel", "big thing"))[0].word
    assert samples.KIND_OF[near] == "tool"
    whole = model.infer(["rusty cuts steel sharp"])
    assert model.similarity(whole, "saw") > model.similarity(whole, "cat")
    assert model.similarity(model.infer("dog x", "x", method="mean"), "dog") == pytest.approx(1)


def test_the_command(cli, saved):
    found = cli.json("infer", saved, "wug", "the furry wug sleeps and barks")[0]
    assert (samples.KIND_OF[found["word"]], found["inferred"]) == ("animal", True)
    assert "No example holds 'wug'" in cli.error("infer", saved, "wug", "the cat")
    assert "No word of the examples" in cli.error("infer", saved, "wug", "blip wug")
