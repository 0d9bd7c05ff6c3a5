"""Results as JSON, and as HTML or SVG in which whatever is not an element is text."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any


class Markup(str):
    """Already escaped."""


def tag(name: str, /, *children: Any, **attributes: object) -> Markup:
    """Children may be nested in lists. `class_` is `class`, and `text_anchor` `text-anchor`."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    closing = "" if name in ("meta", "link", "input") else f"{join(children)}</{name}>"
    return Markup(f"<{name}{pairs}>{closing}")


def join(children: Iterable[Any]) -> Markup:
    def spelled(child: Any) -> str:
        if isinstance(child, str):
            return child if isinstance(child, Markup) else escape(child)
        return join(child)

    return Markup("".join(map(spelled, children)))


def cell_text(value: Any, spec: str | None = None) -> str:
    if value is None or isinstance(value, str):
        return "-" if value is None else value
    if isinstance(value, dict):
        return ", ".join(f"{name}: {cell_text(each)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return (", " if isinstance(value, list) else " ").join(map(cell_text, value))
    text = format(value, spec or ("," if isinstance(value, int) else ".3f"))
    return text if text.strip("-0.%") else text.removeprefix("-")


def table(rows: Sequence[Mapping[str, Any]], caption: str = "", **formats: str) -> Markup:
    """Numbers are set right. A column with nothing in it is left out."""
    names = [name for name in (rows[0] if rows else ()) if any(r[name] is not None for r in rows)]
    styles = {
        name: "text-align:" + ("left" if isinstance(rows[0][name], str | list) else "right")
        for name in names
    }
    head = tag("tr", (tag("th", name.replace("_", " "), style=styles[name]) for name in names))
    body = (
        tag("tr", (tag("td", cell_text(row[n], formats.get(n)), style=styles[n]) for n in names))
        for row in rows
    )
    # The classes keep a notebook from reading a pair of dollar signs as mathematics.
    parts = ([tag("caption", caption)] if caption else []), tag("thead", head), tag("tbody", body)
    return tag("table", parts, class_="tex2jax_ignore mathjax_ignore")


def as_plain(value: Any) -> Any:
    """Named tuples as dictionaries, at any depth, which is how JSON shows them."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: as_plain(each) for name, each in value.items()}
    return [as_plain(each) for each in value] if isinstance(value, list) else value
