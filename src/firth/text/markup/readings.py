"""Where TEI gives several readings of one passage, keep one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from firth.text.markup.events import Attributes, Receiver

_EDITED = ("lem", "corr", "reg", "expan", "ex")
# The children of each element that are alternatives to one another.
_ALTERNATIVES = {
    "choice": (*_EDITED, "sic", "orig", "abbr", "am", "unclear", "seg", "supplied", "w", "choice"),
    "app": ("lem", "rdg"),
    "subst": (),
}
_ABOUT_WITNESSES = ("wit", "witdetail", "note")


@dataclass
class _Passage:
    """An open element that holds alternatives."""

    name: str
    depth: int
    settled: bool = False
    has_other_content: bool = False
    first: list[Callable[[], None]] = field(default_factory=list)


class OneReading:
    """Passes on the editor's reading of each passage or, if there is none, the first."""

    def __init__(self, receiver: Receiver):
        self._receiver = receiver
        self._names: list[str] = []
        self._passages: list[_Passage] = []
        # While inside a reading that is not passed on: how deep, and where to record it.
        self._held_depth = 0
        self._held: list[Callable[[], None]] = []

    def start(self, name: str, attributes: Attributes) -> None:
        if self._held_depth:
            self._held_depth += 1
            self._held.append(partial(self.start, name, attributes))
            return
        if passage := self._parent():
            alternative = name in _ALTERNATIVES[passage.name]
            if alternative and name in _EDITED and not passage.settled:
                passage.settled = True
            elif alternative or (passage.name == "app" and name in _ABOUT_WITNESSES):
                self._held = passage.first if alternative and not passage.first else []
                self._held.append(partial(self._open, "lem" if name == "rdg" else name, attributes))
                self._held_depth = 1
                return
            elif name not in ("add", "del"):
                passage.has_other_content = True
        self._open(name, attributes)

    def text(self, text: str) -> None:
        if self._held_depth:
            self._held.append(partial(self.text, text))
            return
        # White space between alternatives is only layout. In an apparatus it often ends the word.
        if (passage := self._parent()) and passage.name != "app":
            passage.has_other_content |= not text.isspace()
            if not passage.has_other_content:
                return
        self._receiver.text(text)

    def unknown_entity(self, name: str) -> None:
        if self._held_depth:
            self._held.append(partial(self.unknown_entity, name))
        else:
            self._receiver.unknown_entity(name)

    def end(self) -> None:
        if self._held_depth:
            self._held_depth -= 1
            self._held.append(self.end)
            return
        if self._passages and (passage := self._passages[-1]).depth == len(self._names):
            for event in () if passage.settled else passage.first:
                event()
            self._passages.pop()
        self._names.pop()
        self._receiver.end()

    def _open(self, name: str, attributes: Attributes) -> None:
        self._names.append(name)
        if name in _ALTERNATIVES:
            # An entry that points at its passage repeats or varies words that are in the text.
            apart = name == "app" and "from" in attributes
            self._passages.append(_Passage(name, len(self._names), settled=apart))
        self._receiver.start(name, attributes)

    def _parent(self) -> _Passage | None:
        """The passage whose alternatives would stand here."""
        if not self._passages:
            return None
        passage = self._passages[-1]
        return passage if passage.depth == len(self._names) or self._names[-1] == "rdggrp" else None
