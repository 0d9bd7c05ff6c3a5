"""Make an index of documents, or update one."""

from collections.abc import Sequence
from typing import Any

from firth.api.load import as_model
from firth.api.signatures import CorpusLike, takes
from firth.errors import InputError, SettingError, listed
from firth.models.base import Model
from firth.models.folding import Folding
from firth.models.svd import SvdModel
from firth.search.arrivals import read_arrivals
from firth.search.building import averaged_index, solved_index
from firth.search.index import Index
from firth.search.reading import read_collection
from firth.search.updating import updated_index
from firth.settings import (
    DocumentCounting,
    Given,
    Lsa,
    Options,
    PathLike,
    Placement,
    Reading,
    Running,
    Searching,
    TermWeighting,
    flag,
    keywords,
    warn_of_no_effect,
)
from firth.settings.recipes import INDEX_RECIPE
from firth.text.corpus import explaining_inherited_where
from firth.training.pipeline import Pipeline


@takes(keywords.INDEX)
def index(
    corpus: CorpusLike, *, using: Model | Index | PathLike | None = None, given: Given
) -> Index:
    """Make documents searchable, by their exact words and by latent semantic analysis (LSA).

    Args:
        corpus: Text in any form that `train` takes.
        using: A word model, or its path, whose vectors are averaged in place of LSA.

    Returns:
        An `Index`.

    Example:
        >>> hits = firth.index("answers.csv", column="text", id_column="id").search("coffee")
    """
    sparse_bm25 = given.get("dim") == 0 and given.get("scheme") == "bm25"
    options = given.resolve(INDEX_RECIPE, {"unit_length": not sparse_bm25})
    if given.get("dim") == 0 and given.get("ranking") in ("hybrid", "lsa"):
        warn_of_no_effect([f"--ranking={given['ranking']}"], "with --dim=0")
    with Pipeline(options) as pipeline:
        workers, folding = pipeline.workers, None
        if options[Placement].device is not None and (using is not None or options[Lsa].dim == 0):
            raise SettingError("--device runs the SVD, and this index has none. Leave it out.")
        if using is not None:
            folding = Folding.mean_of(as_model(using, "--using"))
            options = _decided_by(folding, options)
        read, reading = read_collection(corpus, options, workers, keep_text=True)
        settings = reading.as_dict() | read.postings.vocabulary().tokenizer.as_dict()
        settings |= options[Searching].as_dict()
        if folding is None:
            settings |= options[DocumentCounting].as_dict() | options[TermWeighting].as_dict()
            settings = {"method": "svd"} | settings
            return solved_index(read, settings, options[Lsa], workers, pipeline.matrix)
        settings |= folding.vocabulary.tokenizer.as_dict() | folding.weights.settings.as_dict()
        settings["id_column"] = options[DocumentCounting].id_column
        return averaged_index(read, {"method": "mean"} | settings, folding, workers)


def update_index(
    old: Index, corpus: Any, remove: Sequence[str], rebuild: bool, replace: bool, given: Given
) -> Index:
    if idle := [name for name in ("epochs", "scheduler") if given.get(name) is not None]:
        raise SettingError(f"--{idle[0]} does not apply to an index.")
    nothing = corpus is None or (isinstance(corpus, list | tuple) and not corpus)
    if nothing and not (remove or rebuild):
        raise InputError("Give documents to add, ids to --remove, or --rebuild.")
    settings, by_lsa = old.settings, isinstance(old.model, SvdModel)
    options = given.resolve(settings, groups=(Reading, DocumentCounting, Running, Placement))
    if not nothing and options[Reading].where is None:
        # After --where all, the old condition would remove what this update adds.
        settings = settings | {"where": None}
    if nothing:
        idle = [name for name in given if name in (*Reading.options(), "id_column")]
        warn_of_no_effect(idle, "without new documents")
        warn_of_no_effect(["replace"] if replace else [], "without new documents")
    if given.get("device") is not None and not (rebuild and by_lsa):
        raise SettingError("--device runs the SVD, which only a --rebuild of an LSA index has.")
    if absent := [f"{name!r:.60}" for name in sorted(set(remove).difference(old.stored.ids))]:
        raise InputError(f"The index has no document to remove under {listed(absent)}.")
    if rebuild and "ranking" not in settings:
        settings = settings | {"ranking": INDEX_RECIPE["ranking"]}
    with Pipeline(options) as pipeline:
        workers, removed, arrivals = pipeline.workers, set(remove), None
        if not nothing:
            with explaining_inherited_where(options):
                arrivals = read_arrivals(old, corpus, removed, replace, options, workers)
        return updated_index(old, settings, arrivals, removed, rebuild, workers, pipeline.matrix)


def _decided_by(folding: Folding, options: Options) -> Options:
    free = {name for group in (Reading, Running, Placement, Searching) for name in group.options()}
    if idle := listed(map(flag, sorted(options.given - free - {"id_column"}))):
        raise SettingError(f"With --using, the model decides {idle}. Leave that out.")
    return options.changed(**folding.vocabulary.tokenizer.as_dict())
