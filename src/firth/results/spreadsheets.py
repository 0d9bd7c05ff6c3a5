"""Keep a spreadsheet from running a cell of text as a formula."""

import re

from firth.errors import listed, warn

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def guarded(cells: list[str]) -> list[str]:
    """Put an apostrophe before each cell that looks like a formula, with one warning for all."""
    risky = [cell for cell in cells if _FORMULA.match(cell)]
    if not risky:
        return cells
    shown = listed((f"{cell!r:.40}" for cell in risky), 5)
    warn(
        f"A spreadsheet would take {shown} for a formula, so an apostrophe stands "
        "before each such cell. Parquet and npz keep every word as it is."
    )
    return ["'" + cell if _FORMULA.match(cell) else cell for cell in cells]


def unguarded(cell: str) -> str:
    """The cell as it was before `guarded`."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell[1:]) else cell
