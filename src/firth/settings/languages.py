"""What Firth takes from libraries about a language: its stemmer and its stop list."""

from firth.errors import SettingError


def check_language(name: str) -> str:
    """The name of a Snowball stemmer."""
    from Stemmer import algorithms

    if name.lower() not in algorithms():
        raise SettingError(f"--stem must be one of {', '.join(algorithms())}; it is {name!r:.40}.")
    return name.lower()


def stop_languages() -> list[str]:
    from stopwords import languages

    return sorted(languages())


def stop_list(language: str) -> list[str]:
    """The list's single words."""
    import regex
    from stopwords import get_stopwords

    words = (word.removeprefix("\ufeff") for word in get_stopwords(language))
    return sorted({word for word in words if regex.fullmatch(r"\p{L}('?[\p{L}\p{M}])*", word)})
