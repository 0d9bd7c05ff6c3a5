"""What one stage of reading markup sends to the next."""

from typing import Protocol

Attributes = dict[str, str]


class Receiver(Protocol):
    """Takes a file's content in order. Names have no namespace, and are in lower case."""

    def start(self, name: str, attributes: Attributes) -> None:
        """An element opens."""

    def text(self, text: str) -> None:
        """Some text follows, which may be cut anywhere."""

    def unknown_entity(self, name: str) -> None:
        """Some text follows that the file does not hold."""

    def end(self) -> None:
        """The innermost element closes."""


def local_name(name: str) -> str:
    """A name without its prefix, and in lower case."""
    return name.rpartition(":")[2].lower()
