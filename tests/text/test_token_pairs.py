"""Under any two options of the tokeniser, a model, a concordance and a study count alike."""

from itertools import combinations

import numpy as np
import pytest

import firth

OPTIONS = {
    "stem": "english",
    "keep_case": True,
    "phrases": True,
    "phrase_list": ["new york", "apollo 11"],
    "stop_words": ["the", "does"],
    "social": True,
    "keep_hyphens": True,
    "elisions": True,
    "drop_numbers": True,
    "segment": True,
    "sentences": True,
    "split": "tokens",
    "pattern": r"\w+",
    "legacy_tokens": True,
}
OF_WORDS = "social", "keep_hyphens", "elisions"
CLASHES = [{a, b} for a in ("split", "pattern") for b in OF_WORDS] + [{"split", "pattern"}]
PIECES = [
    *[
        "government",
        "Government.",
        "governmental",
        "governs",
        "agreed",
        "The",
        "the",
        "does",
        "doe",
    ],
    *["New York", "Apollo 11", "well-known", "l'amour", "#Tag", "don&#39;t", "😂", "Kund:innen"],
    *["東京", "1990", "tea,", "coffee", "(milk)", "water"],
]
TYPED = ["government", "Government", "governmental", "agreed", "doe", "new york", "😂", "東京"]


@pytest.mark.filterwarnings("ignore::firth.FirthWarning")
@pytest.mark.parametrize(
    "names", [pair for pair in combinations(OPTIONS, 2) if set(pair) not in CLASHES], ids="+".join
)
def test_a_word_has_one_count(names):
    random = np.random.default_rng([list(OPTIONS).index(name) for name in names])
    lines = [" ".join(random.choice(PIECES, 12)) for _ in range(120)]
    options = {name: OPTIONS[name] for name in names}
    model = firth.train(lines, dim=4, **options)
    # Only training finds phrases. The others are given those that it found.
    if options.pop("phrases", False):
        options["phrase_list"] = model.settings["phrase_list"]
    words = [word for word in [*TYPED, *map(str, model.words[::4])] if word in model]
    study = firth.compare(lines[::2], lines[1::2], min_uses=5, **options)
    for word in words:
        quoted = firth.concordance(lines, word, n=None, like=model)
        assert len(quoted) == model.frequency(word) == sum(study[word].frequencies.values()), word
        for line in quoted:
            assert line.word in lines[int(line.id)]
            assert word.casefold()[0] in line.word.casefold()
