"""Cut a text into documents where a regular expression matches, such as at each speaker's name."""

from collections.abc import Iterator

from firth.settings import compiled
from firth.text.tabular import MissingColumnError, Row, Wanted, WithOthers, find_columns


class Splitter:
    def __init__(self, pattern: str):
        self._pattern = compiled("split_at", pattern)
        named = self._pattern.groupindex
        self._fields = sorted(named, key=named.__getitem__)

    def matches(self, text: str) -> bool:
        return self._pattern.search(text) is not None

    def rows(self, name: str, text: str, wanted: Wanted) -> Iterator[Row]:
        """What a match covers is no text. Any text before the first has empty fields."""
        places = columns_after_text(name, self._fields, wanted)
        cells, start = [""] * len(self._fields), 0
        for found in self._pattern.finditer(text):
            if start or text[: found.start()].strip():
                yield [text[start : found.start()].strip(), *(cells[at] for at in places)]
            cells, start = [(found[each] or "").strip() for each in self._fields], found.end()
        if start or text.strip():
            yield [text[start:].strip(), *(cells[at] for at in places)]


def columns_after_text(name: str, fields: list[str], wanted: Wanted) -> list[int]:
    """The place among `fields` of each wanted column but the first, which is the text."""
    if wanted[1:] and not fields:
        raise MissingColumnError(
            f"{name} has no field {wanted[1]!r}. Fields come from the named groups of --split-at, "
            f"as in (?P<{wanted[1]}>...), or from the voices of WebVTT.",
            wanted[1],
        )
    places = find_columns(name, fields, wanted[1:]) if wanted[1:] else []
    if not isinstance(wanted, WithOthers):
        return places
    wanted.choose_others(each for at, each in enumerate(fields) if at not in places)
    return [*places, *map(fields.index, wanted.others)]
