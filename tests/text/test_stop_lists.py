"""Each language's stop list holds its function words, in its own letters."""

import pytest

import firth
from firth.settings.languages import stop_languages, stop_list

FUNCTION_WORDS = {
    "arabic": "في من على",
    "armenian": "և այս որ",
    "basque": "eta da ez",
    "brazilian": "de que não",
    "bulgarian": "и на да",
    "catalan": "de i el",
    "chinese": "的 了 和",
    "czech": "a se že který",
    "danish": "og på ikke",
    "dutch": "de het een",
    "english": "the of and",
    "finnish": "ja on että",
    "french": "de que le à été",
    "galician": "de que unha",
    "german": "der und für",
    "greek": "και το της",
    "hindi": "के है में",
    "hungarian": "a és ő",
    "indonesian": "yang dan di",
    "irish": "agus an ní",
    "italian": "di che è",
    "japanese": "の に は",
    "korean": "이 그 그리고",
    "kurdish": "و لە بە",
    "latin": "et in est",
    "latvian": "un ar pēc",
    "lithuanian": "ir į iš aš",
    "marathi": "आहे आणि या",
    "norwegian": "og på ikke",
    "persian": "و در از",
    "polish": "i się że",
    "portuguese": "de que não",
    "romanian": "de în cu",
    "russian": "и в не",
    "slovak": "a sa že",
    "slovenian": "in je da",
    "spanish": "de que el más",
    "swedish": "och att är",
    "thai": "และ ที่ ของ",
    "turkish": "ve için değil nasıl",
    "ukrainian": "що від з",
    "ukranian": "що від з",
}


@pytest.mark.parametrize("language", stop_languages())
def test_function_words_are_removed(language):
    counts = firth.count([f"xyz {FUNCTION_WORDS[language]} xyz"], stop_words=language, min_count=1)
    assert counts.words == ["xyz"]


@pytest.mark.parametrize(
    ("language", "word"),
    [("spanish", "trabajo"), ("portuguese", "povo"), ("french", "début"), ("russian", "человек")],
)
def test_content_words_stay(language, word):
    assert word not in stop_list(language)


def test_a_listed_phrase_may_end_in_a_number(tmp_path):
    for listed in ("apollo 11\n", "apollo 11\t250\n"):
        (path := tmp_path / "phrases.txt").write_text(listed)
        assert "apollo_11" in firth.count(["Apollo 11 flew"], phrase_list=path, min_count=1).words
