"""Which options each function takes. Its signature, its help and its flags all come from here."""

from typing import Any

from firth.settings.comparing import Clustering, Comparing, Measuring, Sampling, Studying
from firth.settings.counting import Counting, DocumentCounting, PairCounting, Phrasing, Pruning
from firth.settings.declaring import Option, Settings, SomeOptions
from firth.settings.reading import FileSettings, Filtering, FormatSettings, Reading, Tokenizing
from firth.settings.recipes import COUNTING, INDEX_RECIPE, RECIPES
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
from firth.settings.weighting import Pmi, Reweighting, Searching, TermWeighting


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
    """The options of some groups, and of parts of groups. `defaults` are the function's own.

    Attributes:
        titles: The title under which help lists each option.
    """

    def __init__(self, *groups: type[Settings] | SomeOptions, **defaults: Any) -> None:
        parts = [
            each if isinstance(each, SomeOptions) else each.only(*each.options()) for each in groups
        ]
        self.groups = tuple(dict.fromkeys(part.group for part in parts))
        self._defaults = defaults
        self.options: dict[str, Option] = {}
        self.titles: dict[str, str] = {}
        for group, names in parts:
            for name in names:
                self.options.setdefault(name, group.options()[name])
                self.titles.setdefault(name, group.title_of(name))

    def default(self, name: str) -> Any:
        usual = self.options[name].default
        return self._defaults.get(name, _CHOSEN.get(name) if usual is None else usual)

    def notes(self, name: str) -> list[str]:
        """What help says after an option's meaning."""
        value = self.default(name)
        return [] if value is None or value is False else [f"default: {value}"]


_DOCUMENTS = FileSettings, FormatSettings, Filtering
_TEXT = Reading, Tokenizing
_IDS = DocumentCounting.only("id_column")
_WINDOW = Counting.only("window", "sides")
_CLUSTER, _DEVICE = Placement.only("scheduler"), Placement.only("device")
_BY_SVD = Reweighting, Truncation, Core, Denoising, Spelling, Adapting
_BY_GLOVE = GloveSettings, GloveRun

_BY_FILE = Chosen("auto, or file for several files")
_AS_BEFORE = Chosen("the model's")
_READ_AS_BEFORE: dict[str, Any] = dict.fromkeys(Reading.options(), _AS_BEFORE)
_LSA_DIM = Chosen("3 times the root of the number of documents, up to 300")
_BY_SIZE = {
    "dim": Chosen("25 to 300, by the size of the text"),
    "power": Chosen("0 with --denoise, or else by --dim"),
    "denoise": Chosen("1, unless --power is given"),
}


class _Training(Keywords):
    """After the `first` options, which they share, each method has its own and its own recipe."""

    def __init__(self, *first: type[Settings]):
        self.methods = {
            "svd": Keywords(*first, *_BY_SVD, Running, Placement, **RECIPES["svd"], **_BY_SIZE),
            "glove": Keywords(*first, *_BY_GLOVE, Running, _CLUSTER, **RECIPES["glove"]),
        }
        defaults = RECIPES["glove"] | RECIPES["svd"] | _BY_SIZE
        super().__init__(*first, *_BY_SVD, *_BY_GLOVE, Running, Placement, **defaults)

    def notes(self, name: str) -> list[str]:
        own = {
            key: each.default(name) for key, each in self.methods.items() if name in each.options
        }
        only = [f"{key} only" for key in own if len(own) == 1]
        others = [f"{key}: {value}" for key, value in own.items() if value != self.default(name)]
        return [*only, *super().notes(name), *others]


TRAIN = _Training(Method, *COUNTING)
STABILITY = _Training(Sampling, Method, *_TEXT, Phrasing, PairCounting)
COUNT = Keywords(*COUNTING, Running, _CLUSTER)
TUNED_COUNT = Keywords(*COUNTING, Running, _CLUSTER, **RECIPES["svd"])
PMI = Keywords(Pmi, Running)
SVD = Keywords(Truncation, Running, _DEVICE)
GLOVE = Keywords(*_BY_GLOVE, Running)
MERGE = Keywords(
    Pruning.only("min_count", "max_words"), Running, min_count=Chosen("the parts' largest")
)
UPDATE = Keywords(
    *(Reading, _IDS, GloveSettings.only("epochs"), Running, Placement),
    **_READ_AS_BEFORE | {"id_column": _AS_BEFORE, "epochs": _AS_BEFORE},
)
COUNT_DOCUMENTS = Keywords(*_DOCUMENTS, Tokenizing, DocumentCounting, Running, documents=_BY_FILE)
TFIDF = Keywords(TermWeighting, Running)
INDEX = Keywords(
    *(*_DOCUMENTS, Tokenizing, DocumentCounting, TermWeighting, Lsa, Searching, Running, _DEVICE),
    **INDEX_RECIPE | {"documents": _BY_FILE, "dim": _LSA_DIM},
)
EMBED = Keywords(*_DOCUMENTS, _IDS, Running, documents=_BY_FILE)
PREVIEW = Keywords(*_DOCUMENTS, Tokenizing)
CONCORDANCE = Keywords(*_TEXT, _WINDOW, Counting.only("baskets"), _IDS, Running)
COLLOCATES = Keywords(*_TEXT, _WINDOW, Running)
TRACE = Keywords(Reading, _IDS, Running, **_READ_AS_BEFORE)
STUDY = Keywords(Studying, *_TEXT, _IDS, Running)
# Permutations and clusters treat all documents alike.
_UNWEIGHTED = Studying.only(*(name for name in Studying.options() if name != "weights"))
_GROUPS = Studying.only("unit", "missing", "by", "period", "weights")
SENSES = Keywords(
    Clustering, _UNWEIGHTED, *_TEXT, _IDS, Running, senses=Chosen("chosen from the text")
)
COMPARE = Keywords(_UNWEIGHTED, Comparing, *_TEXT, Running)
KEYNESS = Keywords(_GROUPS, Comparing.only("min_uses"), *_DOCUMENTS, Tokenizing, Running)
COMPARE_OR_KEYNESS = Keywords(Studying, Comparing, *_TEXT, Running)
LINES = Keywords(*_TEXT, _WINDOW, _IDS, _GROUPS, Running)
EXPLORE = Keywords(
    Studying.only("by", "period", "unit", "missing", "weights"), Reading.only("fields", "metadata")
)
MEASURE = Keywords(Studying, Measuring, *_TEXT, _IDS, Running)
_UNGROUPED = Studying.only("unit", "missing", "weights", "window", "dim", "min_count")
REGRESS = Keywords(_UNGROUPED, Measuring, *_TEXT, Running)
