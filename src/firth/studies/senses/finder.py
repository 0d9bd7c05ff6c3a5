"""Split a word's uses into senses, and describe each."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.special import stdtrit

from firth.engines.arrays import Array
from firth.engines.threads import serial_blas
from firth.engines.top import best
from firth.errors import InputError, UnknownWordError, plural, warn
from firth.results.contract import Answers
from firth.results.rows import Neighbour
from firth.settings import Clustering
from firth.studies.corpus.targets import matches_of
from firth.studies.corpus.uses import Uses
from firth.studies.evidence import Distinctive, distinctive
from firth.studies.prepared import PreparedCorpus
from firth.studies.robust_errors import Fit
from firth.studies.senses.discriminant import Discriminant, UseSpace
from firth.studies.senses.kmeans import FEWEST_USES, centres_of, supported_number, usual_separation
from firth.studies.senses.result import Sense, Senses, SenseShare, _Labelled
from firth.studies.setups import Setup

_WORDS_LISTED, _LINES = 8, 3
# A single sense's contexts are set against those of about this many other tokens.
_BACKGROUND = 100_000
# The clusters are fitted to at most this many uses.
_MOST_FITTED = 5000
# A doubtful second sense is set against this many ordinary words, and up to this many uses of each.
_ORDINARY_WORDS, _ORDINARY_USES = 60, 200
# An ordinary word has between these numbers of uses.
_RAREST_ORDINARY, _COMMONEST_ORDINARY = 100, 1000


def find_senses(corpus: PreparedCorpus, word: str, settings: Clustering) -> Senses:
    corpus.refuse_coded_groups()
    corpus.warn_of_weights("senses")
    return corpus.for_senses.kept(SenseFinder).find(word, settings)


class SenseFinder:
    """Clusters the uses of any number of words, with one discriminant."""

    def __init__(self, setup: Setup):
        self._setup, self._uses = setup, setup.uses
        with serial_blas:
            self._discriminant = Discriminant(setup.uses)

    def find(self, word: str, settings: Clustering) -> Senses:
        target = self._setup.targets([word])[word]
        uses = target.among(self._uses)
        discriminant = self._discriminant.among(uses)
        positions, units, groups = uses.find(target.row)
        if not len(positions):
            raise UnknownWordError(f"The chosen groups never have {word!r:.60}.")
        with serial_blas:
            placed, original = discriminant.has_context(positions), uses.original[units]
            if not (counted := original & placed).any():
                raise InputError(f"{word!r:.60} has no known word near any of its uses.")
            space, centres = self._cluster(discriminant, uses, positions[counted], settings)
            to_centres = space.cosines(positions[placed], centres)
            sizes = np.bincount(to_centres[counted[placed]].argmax(axis=1))
            order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
            centres = centres[order]
            labels, margins, cosines = _nearest(to_centres[:, order], placed)
            labelled = _Labelled(positions, groups, original, labels, margins)
            shown = uses.quoter.vocabulary.meant(target.name)
            found = Senses(self._setup, uses, shown, settings.as_dict(), labelled)
            found.matches = matches_of([target])
            typical = cosines + np.nan_to_num(margins)
            for label, centre in enumerate(centres):
                own = counted & (labels == label)
                described = (
                    self._neighbours(target.own_rows, space.word_cosines(centre)),
                    _contexts(uses, target.row, positions[own], positions[counted & ~own]),
                    uses.best_lines(positions[own], typical[own], _LINES),
                )
                share = float(own.sum() / counted.sum())
                found.senses.append(Sense(label + 1, share, int(own.sum()), *described))
            if len(self._setup.names) > 1:
                found.shares += self._shares(positions[counted], groups[counted], labels[counted])
        _warn_of_limits(int(counted.sum()), settings.senses, len(centres))
        return found

    def _cluster(
        self, discriminant: Discriminant, uses: Uses, positions: Array, settings: Clustering
    ) -> tuple[UseSpace, Array]:
        """The space of these uses, and the centres of their clusters in it.

        The centres depend on their number, and not on whether it was given or chosen.
        """
        fitted = _at_most(positions, _MOST_FITTED, settings.seed)
        space = UseSpace(discriminant, uses, fitted)
        points = space.vectors(fitted)
        number = settings.senses or supported_number(points, settings.seed, lambda: self._usual)
        return space, centres_of(points, number, settings.seed)

    @cached_property
    def _usual(self) -> float:
        """How far apart the two clusters of an ordinary word lie in this text."""
        return usual_separation(self._ordinary_words())

    def _ordinary_words(self) -> Iterator[Array]:
        """For a sample of words that are neither rare nor common, the vectors of their uses."""
        uses = self._uses
        ordinary = (uses.totals >= _RAREST_ORDINARY) & (uses.totals <= _COMMONEST_ORDINARY)
        for row in _at_most(np.flatnonzero(ordinary), _ORDINARY_WORDS, 0).tolist():
            positions, units, _ = uses.find(row)
            positions = positions[uses.original[units] & self._discriminant.has_context(positions)]
            # Copies, and groups that were not chosen, may have taken most of the word's uses.
            if len(positions) >= _RAREST_ORDINARY // 2:
                positions = _at_most(positions, _ORDINARY_USES, 0)
                yield UseSpace(self._discriminant, uses, positions).vectors(positions)

    def _neighbours(self, rows: Array, cosines: Array) -> list[Neighbour]:
        words = self._uses.vocabulary.words
        cosines[rows[rows < len(cosines)]] = -np.inf
        return Answers(Neighbour(words[at], each) for at, each in best(cosines, _WORDS_LISTED))

    def _shares(self, positions: Array, groups: Array, labels: Array) -> list[SenseShare]:
        clusters, shares = self._setup.grouping.clusters[self._uses.documents_of(positions)], []
        for label in range(labels.max() + 1):
            for group, name in enumerate(self._setup.names):
                held = (labels == label)[groups == group]
                share, low, high = _share(held, clusters[groups == group])
                shares.append(SenseShare(label + 1, name, share, low, high, int(held.sum())))
        return shares


def _contexts(uses: Uses, row: int, own: Array, others: Array) -> list[Distinctive]:
    """A single sense is set against other words, whose counts are scaled to its size."""
    if len(others):
        return distinctive(uses, own, others, _WORDS_LISTED)
    tokens = np.arange(1, len(uses.stream), -(-len(uses.stream) // _BACKGROUND))
    others = tokens[(uses.stream[tokens] >= 0) & (uses.stream[tokens] != row)]
    return Answers(
        each._replace(elsewhere=round(each.elsewhere * len(own) / max(len(others), 1)))
        for each in distinctive(uses, own, others, _WORDS_LISTED)
    )


def _at_most(items: Array, most: int, seed: int) -> Array:
    """All the items, or a random sample of them in their order if there are more than `most`."""
    return np.asarray(items[np.sort(np.random.default_rng(seed).permutation(len(items))[:most])])


def _nearest(cosines: Array, placed: Array) -> tuple[Array, Array, Array]:
    """Each use's nearest centre or -1, its margin over the next or NaN, and its cosine.

    `cosines` has a row for each use that is `placed`, and a column for each centre.
    """
    labels = np.full(len(placed), -1)
    margins, nearest = np.full((2, len(placed)), np.nan)
    ranked = np.sort(cosines, axis=1)
    labels[placed], nearest[placed] = cosines.argmax(axis=1), ranked[:, -1]
    if cosines.shape[1] > 1:
        margins[placed] = ranked[:, -1] - ranked[:, -2]
    return labels, margins, nearest


def _warn_of_limits(uses: int, asked: int | None, found: int) -> None:
    """Warn if the uses are too few, or too much alike, for the senses that were sought."""
    cautions, needed = [], found * FEWEST_USES
    if asked != 1 and uses < 2 * FEWEST_USES:
        cautions.append(f"With under {2 * FEWEST_USES} uses, a word's senses cannot be told apart.")
    elif found > 1 and uses < needed:
        cautions.append(f"With under {needed} uses, {found} senses cannot be told apart.")
    if found < (asked or 0):
        cautions.append(f"The uses are of only {plural(found, 'kind')}, so there are fewer senses.")
    if cautions:
        warn(" ".join(cautions))


def _share(held: Array, units: Array) -> tuple[float | None, float | None, float | None]:
    """Wilson's interval, for the number of independent uses that would be as precise as these."""
    if not len(held):
        return None, None, None
    share, size = float(held.mean()), float(len(held))
    estimate = Fit(np.ones((len(held), 1)), held[:, None].astype(np.float64), units).estimate(0)
    if estimate is None:
        return share, None, None
    # Where all uses agree there is no variance to go by, so each unit counts once.
    spread = share * (1 - share)
    size = min(size, spread / max(estimate.variance, 1e-12)) if spread else len(estimate.units)
    t = float(stdtrit(estimate.freedom, 0.975))
    middle, half = share + t * t / (2 * size), t * math.sqrt(spread / size + t * t / (4 * size**2))
    scale = 1 + t * t / size
    return share, max((middle - half) / scale, 0.0), min((middle + half) / scale, 1.0)
