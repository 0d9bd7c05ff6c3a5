"""A run of GloVe: where it starts, its epochs and checkpoints, and when it stops."""

import hashlib
import json
import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from firth.data.counts import Counts
from firth.data.glove_parameters import GloveSide
from firth.data.table import Origin
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError, listed, plural, warn
from firth.factorize.glove import Descent, check_size
from firth.factorize.glove_tiles import block_count, tile_counts
from firth.models.base import Model
from firth.models.glove import GloveModel, History, check_use
from firth.settings import GloveSettings, Options, PathLike, Reweighting, flag
from firth.weighting.marginals import with_marginals

STAGE = "Training"

# What a resumed run may change without changing the epochs that are done.
_ADJUSTABLE = {"epochs", "min_improvement", "use"}
_TICKS = 100


class GloveStart(NamedTuple):
    """The options that steer one run, and so are not among a model's settings."""

    init: Model | None = None
    resume: GloveModel | None = None
    checkpoint: PathLike | None = None
    checkpoint_every: int = 1

    def inherited(self) -> dict[str, Any]:
        """The settings that the earlier model decides."""
        if self.resume is not None:
            return dict(self.resume.settings)
        return {} if self.init is None else {"dim": self.init.dim}

    def check(self, settings: GloveSettings) -> None:
        inherited = self.inherited()
        if changed := listed(
            f"{flag(name)} {inherited[name]} (not {value})"
            for name, value in settings.as_dict().items()
            if name not in _ADJUSTABLE and inherited.get(name, value) != value
        ):
            raise SettingError(f"The model to start from has {changed}, which cannot change.")
        if self.resume is not None and len(self.resume.costs) > settings.epochs:
            done = plural(len(self.resume.costs), "epoch")
            raise SettingError(f"The run to resume has done {done} already. Raise --epochs.")


def fit_glove(
    counts: Counts, options: Options, control: GloveStart, workers: Workers
) -> GloveModel:
    settings, square = options[GloveSettings], counts.stored.main.contexts.words == counts.words
    if not square and not options.is_set("use"):
        settings = replace(settings, use="word")
    check_use(settings.use, square)
    control.check(settings)
    cells = counts.stored.main.cells
    check_size(cells.shape, settings.dim, workers.budget)

    origin = with_marginals(counts, Reweighting(), workers)
    history = History((), _digest(origin), control.init is not None, square)
    if control.resume is None:
        start = _first_sides(origin, settings, control.init)
    elif control.resume.stored.history.digest == history.digest:
        start, history = control.resume.stored.sides(), control.resume.stored.history
    else:
        raise InputError(
            "The run to resume was fitted to other counts. Give it the same text, or use --init."
        )
    blocks = block_count(cells.shape, settings.dim)
    tiles = tile_counts(
        cells, blocks, settings.x_max, settings.weight_power, settings.seed, workers
    )
    descent = Descent(tiles, *start, settings.learning_rate, settings.seed, workers)
    del start

    def model() -> GloveModel:
        recorded = {"method": "glove"} | counts.settings | settings.as_dict()
        sides = descent.sides()
        return GloveModel(
            counts.vocabulary, lambda: sides, history, recorded, counts.corpus, origin
        )

    def report(share: float, note: str = "") -> None:
        done = round(_TICKS * (len(history.costs) + share))
        workers.report(STAGE, done, _TICKS * settings.epochs, note)

    while not _finished(history.costs, settings):
        epoch = len(history.costs) + 1
        cost = descent.epoch(epoch, report)
        if math.isinf(cost):
            raise SettingError(
                f"GloVe diverged in epoch {epoch}. Lower --learning-rate from "
                f"{settings.learning_rate:g}."
            )
        history = history._replace(costs=(*history.costs, cost))
        if control.checkpoint is not None and epoch % control.checkpoint_every == 0:
            model().save(control.checkpoint, counts=False)
        report(0, f"Epoch {epoch}: cost {cost:.6f}")
    return model()


def _finished(costs: tuple[float, ...], settings: GloveSettings) -> bool:
    least = settings.min_improvement
    stalled = least is not None and len(costs) > 1 and costs[-1] >= costs[-2] * (1 - least)
    return stalled or len(costs) >= settings.epochs


def _digest(origin: Origin) -> str:
    """Tells counts apart by their words, and by each row's cells and sum."""
    counts, marginals = origin.counts, next(iter(origin.marginals.values()))
    digest = hashlib.sha256(json.dumps(counts.vocabulary.keys).encode())
    digest.update(np.array(counts.stored.main.cells.shape, np.int64).tobytes())
    digest.update(counts.stored.main.cells.row_lengths().tobytes() + marginals.rows.tobytes())
    return digest.hexdigest()


def _first_sides(
    origin: Origin, settings: GloveSettings, init: Model | None
) -> tuple[GloveSide, GloveSide]:
    counts, marginals = origin.counts, next(iter(origin.marginals.values()))
    random, shape = np.random.default_rng([settings.seed, 0, 1]), counts.stored.main.cells.shape
    words, contexts = (GloveSide.fresh(size, settings.dim, random) for size in shape)
    if init is not None:
        shared = _copy_known(init, 0, counts.words, words)
        _copy_known(init, 1, counts.contexts, contexts)
        if not shared:
            raise InputError("The model of --init has none of this vocabulary's words.")
        if 2 * shared < len(counts):
            warn(f"The model of --init has only {shared:,} of these {len(counts):,} words.")
    # No cell would ever move such a vector from its random start.
    words.vectors[marginals.rows[1] == 0] = contexts.vectors[marginals.columns[1] == 0] = 0
    return words, contexts


def _copy_known(init: Model, which: int, labels: list[str], side: GloveSide) -> int:
    found = init.vocabulary.places(labels)
    found[found == len(init)] = -1
    known = np.flatnonzero((found >= 0) & (init.space.lengths[found] > 0))
    if isinstance(init, GloveModel) and init.stored.history.square:
        side.vectors[known] = init.stored.sides()[which].vectors[found[known]]
        side.biases[known] = init.stored.sides()[which].biases[found[known]]
    elif len(known):
        # Other methods' vectors come at any scale, and their dot products are no logarithms.
        vectors = init.space.unit(found[known]) / 2
        side.vectors[known] = vectors - vectors.mean(axis=0) * (len(known) > 1)
    return len(known)
