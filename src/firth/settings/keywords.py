"""Which options each function takes. Its signature, its help and its flags all come from here."""

from collections.abc import Mapping
from typing import Any

from firth.settings.comparing import Clustering, Comparing, Measuring, Sampling
from firth.settings.counting import Counting, DocumentCounting, Pruning
from firth.settings.declaring import Settings
from firth.settings.reading import Reading, Tokenizing
from firth.settings.recipes import COUNTING, GROUPS, INDEX_RECIPE, RECIPES
from firth.settings.running import Placement, Running
from firth.settings.vectors import (
    Adapting,
    Core,
    Denoising,
    GloveRun,
    GloveSettings,
    Lsa,
    Method,
    Spelling,
    Truncation,
)
from firth.settings.weighting import Reweighting, Searching, TermWeighting


class Chosen(str):
    """Describes a default that is chosen when the function runs."""


_CHOSEN = {
    "min_count": Chosen("5, or 0 with --vocab"),
    "tolerance": Chosen("0.15 for a core, or else 0.01, or 0.0001 for a small table"),
    "threads": Chosen("every core"),
    "memory": Chosen("what is free"),
    "unit": Chosen("auto"),
}


class Keywords:
    """The options of `groups`, apart from those named in `without`.

    `defaults` are the function's own.
    """

    def __init__(self, *groups: type[Settings], without: str = "", **defaults: Any) -> None:
        every = [each for group in groups for each in group.options().items()]
        first = {name: dict(reversed(every))[name] for name, _ in every}
        self.options = {name: each for name, each in first.items() if name not in without.split()}
        self.groups, self._defaults = groups, defaults

    def default(self, name: str) -> Any:
        usual = self.options[name].default
        return self._defaults.get(name, _CHOSEN.get(name) if usual is None else usual)

    def notes(self, name: str) -> list[str]:
        """What help says after an option's meaning."""
        value = self.default(name)
        return [] if value is None or value is False else [f"default: {value}"]


class _Training(Keywords):
    """Each method has its own options and its own recipe."""

    def __init__(self, *more: type[Settings], without: str = ""):
        by_size = {
            "dim": Chosen("25 to 300, by the size of the text"),
            "power": Chosen("0 with --denoise, or else by --dim"),
            "denoise": Chosen("1 up to 10 million tokens, unless --power is given"),
        }
        self.methods: Mapping[str, Keywords] = {
            "svd": Keywords(*GROUPS["svd"], Placement, **RECIPES["svd"], **by_size),
            "glove": Keywords(
                *GROUPS["glove"], GloveRun, Placement, without="device", **RECIPES["glove"]
            ),
        }
        groups: tuple[type[Settings], ...] = (
            Method,
            *COUNTING,
            Reweighting,
            Truncation,
            Core,
            Denoising,
            Adapting,
            Spelling,
            GloveSettings,
            GloveRun,
        )
        defaults = RECIPES["glove"] | RECIPES["svd"] | by_size
        super().__init__(*more, *groups, Running, Placement, without=without, **defaults)

    def notes(self, name: str) -> list[str]:
        own = {
            key: each.default(name) for key, each in self.methods.items() if name in each.options
        }
        only = [f"{key} only" for key in own if len(own) == 1]
        others = [f"{key}: {value}" for key, value in own.items() if value != self.default(name)]
        return [*only, *super().notes(name), *others]


def _all_but(group: type[Settings], kept: str) -> str:
    return " ".join(name for name in group.options() if name not in kept.split())


_TEXT = Reading, Tokenizing
_BY_FILE = Chosen("auto, or file for several files")
_AS_BEFORE: dict[str, Any] = dict.fromkeys(
    [*Reading.options(), "epochs", "id_column"], Chosen("the model's")
)
_LSA_DIM = Chosen("3 times the root of the number of documents, up to 300")
_OF_PAIRS = _all_but(Counting, "window sides baskets")

TRAIN = _Training()
STABILITY = _Training(Sampling, without="keep_rare")
COUNT = Keywords(*COUNTING, Running, Placement, without="device")
TUNED_COUNT = Keywords(*COUNT.groups, without="device", **RECIPES["svd"])
PMI = Keywords(Reweighting, Running, without="measure")
SVD = Keywords(Truncation, Running, Placement, without="scheduler")
GLOVE = Keywords(GloveSettings, GloveRun, Running)
MERGE = Keywords(Pruning, Running, without="vocab", min_count=Chosen("the parts' largest"))
UPDATE = Keywords(
    Reading,
    DocumentCounting,
    GloveSettings,
    Running,
    Placement,
    without=f"{_all_but(GloveSettings, 'epochs')} {_all_but(DocumentCounting, 'id_column')}",
    **_AS_BEFORE,
)
COUNT_DOCUMENTS = Keywords(
    *_TEXT, DocumentCounting, Running, without="sentences", documents=_BY_FILE
)
TFIDF = Keywords(TermWeighting, Running)
INDEX = Keywords(
    *(*_TEXT, DocumentCounting, TermWeighting, Lsa, Searching, Running, Placement),
    without="scheduler sentences",
    **INDEX_RECIPE | {"documents": _BY_FILE, "dim": _LSA_DIM},
)
EMBED = Keywords(
    *(Reading, DocumentCounting, Running),
    without=f"sentences {_all_but(DocumentCounting, 'id_column')}",
    documents=_BY_FILE,
)
PREVIEW = Keywords(*_TEXT, without="sentences")
_ONLY_IDS = " ".join(set(DocumentCounting.options()) - {"id_column", *Pruning.options()})
CONCORDANCE = Keywords(
    *_TEXT, Counting, DocumentCounting, Running, without=f"{_ONLY_IDS} {_OF_PAIRS}"
)
COLLOCATES = Keywords(*_TEXT, Counting, Running, without=_all_but(Counting, "window sides"))
LINES = Keywords(*CONCORDANCE.groups, without=f"{_ONLY_IDS} {_all_but(Counting, 'window sides')}")
TRACE = Keywords(
    Reading,
    DocumentCounting,
    Running,
    without=_all_but(DocumentCounting, "id_column"),
    **{name: each for name, each in _AS_BEFORE.items() if name != "id_column"},
)
SENSES = Keywords(
    *(Clustering, *_TEXT, DocumentCounting, Running),
    without=f"min_uses permutations max_words vocab {_ONLY_IDS}",
    senses=Chosen("chosen from the text"),
)
COMPARE = Keywords(Comparing, *_TEXT, Running)
MEASURE = Keywords(Measuring, *_TEXT, Running)
REGRESS = Keywords(Measuring, *_TEXT, Running, without="by period")
