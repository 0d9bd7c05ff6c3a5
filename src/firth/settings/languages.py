"""What Firth takes from libraries about a language: its stemmer and its stop list."""

from collections.abc import Iterable

from firth.errors import SettingError

# No one package has a sound list for every language. `bm25s` carries NLTK's, which are mostly
# Snowball's. `stopwordsiso` fills gaps, and `stopwords` has the rest, English among them.
_FROM_BM25S = (
    *("danish", "dutch", "french", "german", "italian", "norwegian"),
    *("portuguese", "russian", "spanish", "swedish", "turkish"),
)
# "ukranian" is how `stopwords` spells it, and so how earlier releases did.
_ISO_CODES = {
    "czech": "cs",
    "greek": "el",
    "indonesian": "id",
    "polish": "pl",
    "ukrainian": "uk",
    "ukranian": "uk",
}
# These lists were written in one encoding, and read by their packagers as Western European.
_MISREAD_ENCODINGS = {"hungarian": "cp1250", "lithuanian": "cp1257"}
# The letters of the packaged lists are scrambled, so they hold few of the language's words.
_WITHOUT_A_SOUND_LIST = ("urdu",)


def check_language(name: str) -> str:
    """The name of a Snowball stemmer."""
    from Stemmer import algorithms

    if name.lower() not in algorithms():
        raise SettingError(f"--stem must be one of {', '.join(algorithms())}; it is {name!r:.40}.")
    return name.lower()


def stop_languages() -> list[str]:
    """The languages that `--stop-words` takes."""
    from stopwords import languages

    return sorted({*languages(), *_ISO_CODES} - {*_WITHOUT_A_SOUND_LIST})


def stop_list(language: str) -> list[str]:
    """A language's function words. Entries of several words are left out."""
    import regex

    words = (word.removeprefix("\ufeff").strip().lower() for word in _published_list(language))
    return sorted({word for word in words if regex.fullmatch(r"\p{L}('?[\p{L}\p{M}])*", word)})


def _published_list(language: str) -> Iterable[str]:
    language = "portuguese" if language == "brazilian" else language
    if language in _FROM_BM25S:
        from bm25s import stopwords

        return list(getattr(stopwords, f"STOPWORDS_{language.upper()}"))
    if language in _ISO_CODES:
        import stopwordsiso

        return list(stopwordsiso.stopwords(_ISO_CODES[language]))
    from stopwords import get_stopwords

    words: list[str] = get_stopwords(language)
    if encoding := _MISREAD_ENCODINGS.get(language):
        return [word.encode("cp1252", "replace").decode(encoding, "replace") for word in words]
    return words
