"""Word vectors from your own text, by counting.

Start with `train`, which makes a model, and `load`, which opens a saved one:

    model = firth.train("corpus.txt")
    model.similar("coffee")
"""

import sys
from importlib import import_module

from firth.storage.moved import MovedModules
from firth.version import __version__ as __version__

# The public names, by the module that defines them. Each is imported when it is first used, so
# that asking a saved model a question never loads the compiler.
_PUBLIC = {
    "api.train": "train",
    "api.load": "load",
    "api.update": "update",
    "api.merge": "merge",
    "api.stages": "count ppmi pmi soft_pmi mutual_information svd",
    "api.glove": "glove",
    "api.index": "index",
    "api.documents": "embed count_documents tfidf",
    "api.align": "align",
    "api.shrink": "shrink",
    "studies.concordance": "concordance collocates",
    "studies.trace": "trace",
    "api.export": "export",
    "api.preview": "preview Preview",
    "studies.study": "Study UseVectors",
    "studies.functions": "compare keyness measure regress senses",
    "studies.senses.result": "Senses Sense SenseShare SenseUse",
    "studies.stability": "stability Stability Interval Persistence",
    "evaluation.scores": "evaluate",
    "search.evaluation": "evaluate_search",
    "results.contract": "Result",
    "results.scores": "PairScore AnalogyScore CategoryScore SearchScore",
    "results.explanations": "Explanation Contribution Trace Part Source",
    "models.base": "Model",
    "models.svd": "SvdModel",
    "models.adapted": "AdaptedModel",
    "models.shrunk": "ShrunkModel",
    "models.glove": "GloveModel",
    "search.index": "Index",
    "data.counts": "Counts",
    "data.table": "Table",
    "studies.compare.result": "Comparison",
    "studies.compare.change": "Change ChangeSize",
    "studies.frequency.keyness": "Keyness KeyWord",
    "studies.frequency.rates": "Rates Rate",
    "studies.measure.result": "Measurement",
    "studies.measure.rows": "Baseline Lean Difference Trend GroupWeat Coefficient Fitted "
    "Similarity Contrast",
    "results.matches": "Matched",
    "studies.regress.result": "Regression Effect Example Influence",
    "studies.measure.axes": "Pole Seed",
    "models.weat": "Weat",
    "studies.evidence": "Evidence Distinctive",
    "studies.corpus.groups": "Group",
    "results.rows": "Neighbour Associate Completion Projection Dimension Collocate Departure Line "
    "Phrase Hit Match Term DocumentVectors",
    "engines.progress": "Progress",
    "errors": "FirthError SettingError InputError UnknownWordError MissingPackageError "
    "ClusterError StorageError FirthWarning",
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names.split()}
# `plot` and `sklearn` are left out, because `import *` must work without their extras.
__all__ = [*_HOMES, "textbook", "__version__"]

sys.meta_path.append(MovedModules())


def __getattr__(name: str) -> object:
    if name in ("plot", "sklearn", "textbook"):
        return import_module(f"firth.{name}")
    if name not in _HOMES:
        advice = " Use `firth.train`." if name in ("Word2Vec", "FastText") else ""
        raise AttributeError(f"module 'firth' has no attribute {name!r}.{advice}")
    return getattr(import_module(f"firth.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
