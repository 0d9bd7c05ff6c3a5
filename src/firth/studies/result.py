"""What the results of all studies share: their settings, their unit and their notes."""

from collections.abc import Sequence
from typing import Any

from firth.data.defensive import Copied
from firth.results.contract import Result
from firth.results.layout import Details
from firth.results.matches import Matched
from firth.studies.setups import BaseSetup


class StudyResult(Result):
    """To add a table to a result, yield one more `ResultTable` from its `layout`."""

    notes: Sequence[str] = ()
    matches: Sequence[Matched] = ()
    _weighted = True
    settings = Copied[dict[str, Any]]("The keywords that repeat the run, as a dictionary.")

    def __init__(self, setup: BaseSetup, settings: dict[str, Any]):
        self.unit, self.copies, self.notes = setup.units.name, setup.units.copies, [*setup.notes]
        self.settings = settings | setup.settings
        if not self._weighted:
            self._without("weights")
        elif name := self.settings["weights"]:
            self.notes.append(f"Documents are weighted by {name}.")

    @property
    def _raw(self) -> bool:
        """Whether the baseline is left in. A result that records no such setting has none."""
        return bool(self.settings.get("raw", True))

    def _details(self, **more: Any) -> Details:
        own = {"unit": self.unit, "copies": self.copies, "notes": list(self.notes)}
        return Details(more | own, settings=self.settings)

    def _without(self, *names: str) -> None:
        """Drop the settings that this result's function does not take."""
        self.settings = {name: each for name, each in self.settings.items() if name not in names}
