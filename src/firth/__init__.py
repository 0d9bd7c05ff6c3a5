"""Word vectors from your own text, by counting.

The names in `__all__` are the public surface. Each is imported when it is first used, so that
asking a saved model a question never loads the compiler.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from firth import plot as plot
    from firth import textbook
    from firth.analysis.compare import compare
    from firth.analysis.comparison import Change, Comparison
    from firth.analysis.evidence import Distinctive, Evidence
    from firth.analysis.groups import Group
    from firth.analysis.stability import Interval, Persistence, Stability, stability
    from firth.api.align import align
    from firth.api.concordance import concordance
    from firth.api.export import export
    from firth.api.glove import glove
    from firth.api.index import count_documents, embed, index, tfidf
    from firth.api.load import load
    from firth.api.merge import merge
    from firth.api.preview import Preview, preview
    from firth.api.stages import count, mutual_information, pmi, ppmi, soft_pmi, svd
    from firth.api.train import train
    from firth.api.update import update
    from firth.data.answers import (
        Associate,
        Completion,
        Contribution,
        Dimension,
        DocumentVectors,
        Explanation,
        Hit,
        Line,
        Neighbour,
        Phrase,
        Projection,
        Term,
    )
    from firth.data.counts import Counts
    from firth.data.table import Table
    from firth.engines.progress import Progress
    from firth.errors import (
        ClusterError,
        FirthError,
        FirthWarning,
        InputError,
        MissingPackageError,
        SettingError,
        StorageError,
        UnknownWordError,
    )
    from firth.evaluation.retrieval import SearchScore, evaluate_search
    from firth.evaluation.scores import AnalogyScore, PairScore, evaluate
    from firth.models.base import Model
    from firth.models.glove import GloveModel
    from firth.models.index import Index
    from firth.models.svd import SvdModel

from firth.version import __version__

_HOMES = {
    "data.answers": (
        "Phrase",
        "Associate",
        "Completion",
        "DocumentVectors",
        "Hit",
        "Neighbour",
        "Term",
        "Contribution",
        "Explanation",
        "Projection",
        "Dimension",
        "Line",
    ),
    "api.concordance": ("concordance",),
    "analysis.compare": ("compare",),
    "analysis.comparison": ("Change", "Comparison"),
    "analysis.evidence": ("Distinctive", "Evidence"),
    "analysis.groups": ("Group",),
    "analysis.stability": ("Interval", "Persistence", "Stability", "stability"),
    "data.counts": ("Counts",),
    "errors": (
        "ClusterError",
        "FirthError",
        "FirthWarning",
        "InputError",
        "MissingPackageError",
        "SettingError",
        "StorageError",
        "UnknownWordError",
    ),
    "evaluation.scores": ("AnalogyScore", "PairScore", "evaluate"),
    "api.glove": ("glove",),
    "models.glove": ("GloveModel",),
    "api.load": ("load",),
    "models.base": ("Model",),
    "models.svd": ("SvdModel",),
    "engines.progress": ("Progress",),
    "api.stages": ("soft_pmi", "count", "mutual_information", "pmi", "ppmi", "svd"),
    "data.table": ("Table",),
    "api.export": ("export",),
    "api.preview": ("Preview", "preview"),
    "api.index": ("count_documents", "embed", "index", "tfidf"),
    "models.index": ("Index",),
    "evaluation.retrieval": ("SearchScore", "evaluate_search"),
    "api.merge": ("merge",),
    "api.update": ("update",),
    "api.align": ("align",),
    "api.train": ("train",),
}

__all__ = [
    "AnalogyScore",
    "Associate",
    "Change",
    "ClusterError",
    "Comparison",
    "Completion",
    "Contribution",
    "Counts",
    "Dimension",
    "Distinctive",
    "DocumentVectors",
    "Evidence",
    "Explanation",
    "FirthError",
    "FirthWarning",
    "GloveModel",
    "Group",
    "Hit",
    "Index",
    "InputError",
    "Interval",
    "Line",
    "MissingPackageError",
    "Model",
    "Neighbour",
    "PairScore",
    "Persistence",
    "Phrase",
    "Preview",
    "Progress",
    "Projection",
    "SearchScore",
    "SettingError",
    "Stability",
    "StorageError",
    "SvdModel",
    "Table",
    "Term",
    "UnknownWordError",
    "__version__",
    "align",
    "compare",
    "concordance",
    "count",
    "count_documents",
    "embed",
    "evaluate",
    "evaluate_search",
    "export",
    "glove",
    "index",
    "load",
    "merge",
    "mutual_information",
    "pmi",
    "ppmi",
    "preview",
    "soft_pmi",
    "stability",
    "svd",
    "textbook",
    "tfidf",
    "train",
    "update",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # `plot` is not in `__all__`, because `import *` must work without Matplotlib.
        if name in ("plot", "textbook"):
            return import_module(f"firth.{name}")
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"firth.{home}"), name)
        raise AttributeError(f"module 'firth' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
