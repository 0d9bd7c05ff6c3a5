"""HTML and SVG, in which whatever is not an element is text."""

from collections.abc import Iterable
from html import escape
from typing import Any

from firth.results.layout import Heading, Layout, Quotation, ResultTable

_ROWS_SHOWN = 50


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


def as_html(layout: Layout) -> Markup:
    """For a notebook, which shows only the first rows of a long table."""
    found = []
    for part in layout:
        if isinstance(part, ResultTable):
            found += [table(part, _ROWS_SHOWN)] if part.visible_rows() or part.empty else []
        elif isinstance(part, Quotation):
            label = f"{part.label} [{part.id}] {part.left} ".lstrip()
            found.append(tag("p", label, tag("b", part.word), " ", part.right, dir="auto"))
        elif isinstance(part, str) and part:
            found.append(tag("h4" if isinstance(part, Heading) else "p", part))
    # The classes keep a notebook from reading a pair of dollar signs as mathematics.
    return tag("div", found, class_="tex2jax_ignore mathjax_ignore")


def table(source: ResultTable, most: int | None = None) -> Markup:
    columns, size = source.columns(most), len(source.visible_rows())
    styles = [f"text-align:{'left' if column.is_text else 'right'}" for column in columns]

    def row(kind: str, cells: Iterable[Any]) -> Markup:
        return tag("tr", (tag(kind, c, style=s) for c, s in zip(cells, styles, strict=True)))

    cut = f"the first {most} of {size:,}" if most and size > most else ""
    caption = ": ".join(filter(None, [source.title, cut if size else source.empty]))
    head = row("th", (column.name.replace("_", " ") for column in columns))
    body = (row("td", cells) for cells in zip(*(each.cells for each in columns), strict=True))
    parts = tag("thead", head), tag("tbody", body)
    return tag("table", [tag("caption", caption)] if caption else [], parts)
