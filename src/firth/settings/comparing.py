"""Options for comparing groups of text, and for resampling it."""

from contextlib import suppress

from firth.errors import SettingError
from firth.settings.checks import check_number
from firth.settings.counting import DEFAULT_MIN_COUNT
from firth.settings.declaring import COLUMNS, VALUES, Kind, Settings, setting

MAX_SENSES = 20
CHOSEN_UNIT = "auto"
_CALENDAR_PERIODS = "day", "week", "month", "quarter"


class Sampling(Settings, title="Groups, units and uses"):
    unit: str | None = setting(
        None,
        str,
        "The independent unit of text: document, file, or a column or field. With auto, it is "
        "chosen from the data.",
    )


class Studying(Sampling):
    """How a study sorts its text into groups, and describes a use of a word."""

    missing: tuple[str, ...] | None = setting(
        None,
        VALUES,
        "A value that marks a group or covariate as missing, besides blanks and NA, such as -9 or "
        "-9,-8. With none, only blanks do.",
    )
    by: str | tuple[str, ...] | None = setting(
        None, COLUMNS, "The column or field that holds each document's group. Several are crossed."
    )
    period: float | str | None = setting(
        None,
        Kind(float | str | None, "LENGTH"),
        "Put years or numbers into periods this long, or dates into a day, week, month or quarter.",
    )
    weights: str | None = setting(None, str, "The column of the documents' sampling weights.")
    window: int = setting(10, int, "How many words on each side describe a use.", low=1, high=100)
    dim: int = setting(100, int, "Largest dimension of the shared space.", low=1, high=1000)
    min_count: int = setting(
        DEFAULT_MIN_COUNT, int, "Leave out contexts that occur fewer times.", low=1, high=2**62
    )

    @property
    def grouping_columns(self) -> list[str]:
        return [self.by] if isinstance(self.by, str) else list(dict.fromkeys(self.by or ()))

    def __post_init__(self) -> None:
        super().__post_init__()
        period = 1 if self.period == "year" else self.period
        if period is None or period in _CALENDAR_PERIODS:
            return
        with suppress(ValueError):
            period = float(period) if isinstance(period, str) else period
        if isinstance(period, str):
            units = ", ".join(_CALENDAR_PERIODS)
            raise SettingError(f"--period must be a number, {units} or year; it is {period!r:.40}.")
        length = float(check_number("--period", period, float, above=0, high=10**6))
        self._correct("period", int(length) if length.is_integer() else length)


class Comparing(Settings, title="Estimates and tests"):
    min_uses: int = setting(
        20, int, "Compare a word in the groups that use it this often.", low=1, high=2**62
    )
    permutations: int = setting(
        2000, int, "Largest number of permutations for each word.", low=200, high=10**6
    )
    seed: int = setting(0, int, "Seed of the permutations.", low=0, high=2**63 - 1)


class Measuring(Comparing):
    min_uses: int = setting(
        10, int, "With fewer uses of a word than this, leave a gap.", low=2, high=2**62
    )
    raw: bool = setting(False, bool, "Do not subtract the baseline, which all words share.")


class Clustering(Settings, title="Clustering"):
    senses: int | None = setting(None, int, "The number of senses.", low=1, high=MAX_SENSES)
    seed: int = setting(0, int, "Seed of the clustering.", low=0, high=2**63 - 1)
