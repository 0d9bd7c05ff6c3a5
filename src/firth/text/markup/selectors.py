"""The values of --select, which name elements of XML and HTML."""

import re

from firth.errors import SettingError
from firth.text.markup.events import Attributes, local_name

_STEP = re.compile(r"""[/\s]*(?:[\w.-]+:)?([\w.*-]+)(?:\[@?([\w:.-]+)=['"]?([^]]*?)['"]?\])?\s*""")


class Selector:
    """Names of elements, each inside the one before, and each perhaps with an attribute's value."""

    def __init__(self, typed: str):
        if not typed.strip() or _STEP.sub("", typed):
            raise SettingError(
                f"--select takes names of elements, as in sp or div[type=poem]/l; it is {typed!r}."
            )
        self.typed = typed
        self._steps = [
            (n.lower(), local_name(key), value) for n, key, value in _STEP.findall(typed)
        ]

    def advance(self, met: int, name: str, attributes: Attributes) -> int:
        """How many steps are met at an element, if `met` of them are met at its parent."""
        met = min(met, len(self._steps) - 1)
        wanted, key, value = self._steps[met]
        held = attributes.get(key, "")
        has_value = held == value or (key == "class" and value in held.split())
        return met + (wanted in ("*", name) and has_value)

    def is_complete(self, met: int) -> bool:
        """Whether an element at which `met` steps are met is selected."""
        return met == len(self._steps)
