"""Options for comparing groups of text, and for resampling it."""

from firth.settings.counting import DEFAULT_MIN_COUNT
from firth.settings.declaring import VALUES, Settings, setting

MAX_SENSES = 20
CHOSEN_UNIT = "auto"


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
    by: str | None = setting(None, str, "The column or field that holds each document's group.")
    period: int | None = setting(None, int, "Put years into periods this long.", low=1, high=10**6)
    window: int = setting(10, int, "How many words on each side describe a use.", low=1, high=100)
    dim: int = setting(100, int, "Largest dimension of the shared space.", low=1, high=1000)
    min_count: int = setting(
        DEFAULT_MIN_COUNT, int, "Leave out contexts that occur fewer times.", low=1, high=2**62
    )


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
