"""Word vectors from your own text, by counting.

The names in `__all__` are the public surface. Each is imported when it is first used, so that
asking a saved model a question never loads the compiler.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from firth import plot as plot
    from firth import textbook
    from firth.aligning import align
    from firth.answers import (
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
    from firth.citing import concordance
    from firth.comparing import compare
    from firth.comparison.evidence import Distinctive, Evidence
    from firth.comparison.groups import Group
    from firth.comparison.result import Change, Comparison
    from firth.counts import Counts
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
    from firth.exporting import export
    from firth.fitting import glove
    from firth.indexing import count_documents, embed, index, tfidf
    from firth.loading import load
    from firth.merging import merge
    from firth.models.base import Model
    from firth.models.glove_model import GloveModel
    from firth.models.index import Index
    from firth.models.svd_model import SvdModel
    from firth.previewing import Preview, preview
    from firth.progress import Progress
    from firth.resampling import Interval, Persistence, Stability, stability
    from firth.stages import count, mutual_information, pmi, ppmi, soft_pmi, svd
    from firth.table import Table
    from firth.training import train
    from firth.updating import update

from firth.version import __version__

_HOMES = {
    "answers": (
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
    "citing": ("concordance",),
    "comparing": ("compare",),
    "comparison.result": ("Change", "Comparison"),
    "comparison.evidence": ("Distinctive", "Evidence"),
    "comparison.groups": ("Group",),
    "resampling": ("Interval", "Persistence", "Stability", "stability"),
    "counts": ("Counts",),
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
    "fitting": ("glove",),
    "models.glove_model": ("GloveModel",),
    "loading": ("load",),
    "models.base": ("Model",),
    "models.svd_model": ("SvdModel",),
    "progress": ("Progress",),
    "stages": ("soft_pmi", "count", "mutual_information", "pmi", "ppmi", "svd"),
    "table": ("Table",),
    "exporting": ("export",),
    "previewing": ("Preview", "preview"),
    "indexing": ("count_documents", "embed", "index", "tfidf"),
    "models.index": ("Index",),
    "evaluation.retrieval": ("SearchScore", "evaluate_search"),
    "merging": ("merge",),
    "updating": ("update",),
    "aligning": ("align",),
    "training": ("train",),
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
