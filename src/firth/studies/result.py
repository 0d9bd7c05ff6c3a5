"""What the results of all studies share: their settings, their unit and their notes."""

from collections.abc import Sequence
from typing import Any

from firth.data.defensive import Copied
from firth.results.contract import Result
from firth.results.layout import Details
from firth.studies.prepared import Setup


class StudyResult(Result):
    """To add a table to a result, yield one more `ResultTable` from its `layout`."""

    notes: Sequence[str] = ()
    settings = Copied[dict[str, Any]]("The keywords that repeat the run, as a dictionary.")

    def __init__(self, setup: Setup, settings: dict[str, Any]):
        self.unit, self.copies, self.notes = setup.units.name, setup.units.copies, [*setup.notes]
        self.settings = settings | setup.settings

    @property
    def _raw(self) -> bool:
        """Whether the baseline is left in. A result that records no such setting has none."""
        return bool(self.settings.get("raw", True))

    def _details(self, **more: Any) -> Details:
        own = {"unit": self.unit, "copies": self.copies, "notes": list(self.notes)}
        return Details(more | own, settings=self.settings)
