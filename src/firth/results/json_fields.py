"""A layout as JSON."""

import json
from typing import Any

from firth.results.layout import Details, Layout, ResultTable


def as_plain(value: Any) -> Any:
    """Named tuples as dictionaries, at any depth, which is how JSON shows them."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: as_plain(each) for name, each in value.items()}
    return [as_plain(each) for each in value] if isinstance(value, list | tuple) else value


def json_text(value: Any) -> str:
    return json.dumps(as_plain(value), indent=2)


def as_fields(layout: Layout, uses: bool = False) -> dict[str, Any]:
    """The details and tables, by name. Tables that are made on request come only with `uses`."""
    fields: dict[str, Any] = {}
    for part in layout:
        if isinstance(part, Details):
            fields |= part
        elif isinstance(part, ResultTable) and (uses or not callable(part.rows)):
            if "." in part.name:
                outer, inner = part.name.split(".")
                fields[outer] = (fields.get(outer) or {}) | {inner: part.all_rows()}
            else:
                fields[part.name] = part.all_rows()
    return fields
