"""What a request's address asks for."""

from collections.abc import Mapping
from typing import Any

from firth.errors import InputError
from firth.settings import check_number

MAX_WORDS = 200


class QueryString:
    def __init__(self, fields: Mapping[str, str]):
        self._fields = fields

    def text(self, name: str) -> str:
        return self._fields.get(name, "").strip()

    def words(self, name: str) -> list[str]:
        """Commas set words apart, so that a phrase may hold a space. Without one, spaces do."""
        text = self.text(name)
        words = [word.strip() for word in text.split("," if "," in text else None) if word.strip()]
        if len(words) > MAX_WORDS:
            raise InputError(f"Give at most {MAX_WORDS} words.")
        return words

    def number(self, name: str, default: float, low: float, high: float) -> Any:
        """Of the type of `default`."""
        kind = int if isinstance(default, int) else float
        try:
            value = kind(self.text(name) or default)
        except ValueError:
            raise InputError(
                f"The {name} must be a number; it is {self.text(name)!r:.40}."
            ) from None
        return check_number(f"The {name}", value, kind, low=low, high=high)
