"""Split a word's uses into senses, and describe each."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from firth.api.signatures import takes
from firth.engines.arrays import Array
from firth.engines.threads import Workers, serial_blas
from firth.engines.top import best
from firth.errors import InputError, UnknownWordError, plural, warn
from firth.models.base import Model
from firth.results.rows import Answers, Line, Neighbour
from firth.settings import Clustering, Given, PathLike, Running, keywords
from firth.studies.corpus.groups import Group
from firth.studies.evidence import Distinctive, distinctive
from firth.studies.prepared import Corpora, Study, in_space_of, name_of
from firth.studies.result import Findings
from firth.studies.robust_errors import Fit
from firth.studies.senses.discriminant import Discriminant, UseSpace
from firth.studies.senses.kmeans import FEWEST_USES, centres_of, supported_number, usual_separation

_WORDS_LISTED, _LINES = 8, 3
# A single sense's contexts are set against those of about this many other tokens.
_BACKGROUND = 100_000
# The clusters are fitted to at most this many uses.
_MOST_FITTED = 5000
# A doubtful second sense is set against this many ordinary words, and up to this many uses of each.
_ORDINARY_WORDS, _ORDINARY_USES = 60, 200
# An ordinary word has between these numbers of uses.
_RAREST_ORDINARY, _COMMONEST_ORDINARY = 100, 1000


class Sense(NamedTuple):
    """A cluster of a word's uses. The commonest is number 1.

    `neighbours` are words that are used as this sense is. `contexts` are found with it more than
    with the other senses or, if there are none, with other words.
    """

    number: int
    share: float
    uses: int
    neighbours: list[Neighbour]
    contexts: list[Distinctive]
    lines: list[Line]


class SenseShare(NamedTuple):
    """A sense's share of the word's uses in one group, and its 95% interval."""

    sense: int
    group: str
    share: float | None
    low: float | None
    high: float | None
    uses: int


class SenseUse(NamedTuple):
    """One use. `margin` is how much nearer it is to its sense than to the next.

    A use with no known word in its window has no sense. A `copy` is in text that repeats exactly,
    and counts toward no share.
    """

    sense: int | None
    margin: float | None
    group: str
    copy: bool
    id: str
    left: str
    word: str
    right: str


class _Labelled(NamedTuple):
    """For each use: its position and group, whether it is no copy, its sense from 0, and margin."""

    positions: Array
    groups: Array
    original: Array
    labels: Array
    margins: Array


class Senses(Findings):
    """A word's uses, clustered. `firth.senses` makes it.

    Attributes:
        word: The word, as the text spells it.
        senses: A `Sense` for each cluster, the commonest first.
        shares: With several groups, a `SenseShare` for each sense in each.
        groups: The name and size of each group.
    """

    def __init__(self, study: Study, word: str, settings: dict[str, Any], labelled: _Labelled):
        super().__init__(study, settings)
        # One study serves many words, so the settings of this word's clustering overrule its own.
        self.settings = {
            name: value
            for name, value in (self.settings | settings).items()
            if name not in ("min_uses", "permutations")
        }
        self.word, self._uses, self._labelled = word, study.uses, labelled
        self.groups: list[Group] = study.grouping.groups
        self.senses: list[Sense] = Answers()
        self.shares: list[SenseShare] = Answers()

    def __repr__(self) -> str:
        return f"<firth.Senses: {self.summary()}>"

    def summary(self) -> str:
        """A sentence or two on the senses, and on any uses that have no part in them."""
        _, _, original, labels, _ = self._labelled
        counted = plural(sum(sense.uses for sense in self.senses), "use")
        aside = {
            "in exact copies of other text": np.count_nonzero(~original),
            "with no known word near": np.count_nonzero(original & (labels < 0)),
        }
        rest = " and ".join(f"{int(number):,} {why}" for why, number in aside.items() if number)
        # A number that was asked for is no finding about the word.
        asked = "is split into" if len(self.senses) > 1 else "is taken as"
        verb = "has" if self.settings["senses"] is None else asked
        found = f"{self.word!r:.60} {verb} {plural(len(self.senses), 'sense')} among {counted}."
        return f"{found} Set aside: {rest}." if rest else found

    @cached_property
    def uses(self) -> list[SenseUse]:
        """Every use with its sense and its line, in the order of the text."""
        rows = zip(*(each.tolist() for each in self._labelled), strict=True)
        return Answers(
            SenseUse(
                None if label < 0 else label + 1,
                None if np.isnan(margin) else margin,
                self.groups[group].name,
                not original,
                *self._uses.line(position),
            )
            for position, group, original, label, margin in rows
        )

    def _tables(self) -> dict[str, list[Any]]:
        """In a table, a list holds only its words."""
        plain = [
            sense._replace(
                neighbours=[each.word for each in sense.neighbours],
                contexts=[each.context for each in sense.contexts],
                lines=" | ".join(" ".join(line[1:]).strip() for line in sense.lines),
            )
            for sense in list[Any](self.senses)
        ]
        return {"senses": plain, "shares": self.shares}

    def _more_rows(self) -> dict[str, list[dict[str, Any]]]:
        return {"uses": [use._asdict() for use in self.uses]}


@takes(keywords.SENSES)
def senses(
    corpus: Corpora,
    word: str,
    *,
    using: Model | PathLike | None = None,
    groups: Iterable[object] = (),
    breaks: Iterable[int] = (),
    given: Given,
) -> Senses:
    """Cluster a word's uses by the words around them.

    Args:
        corpus: Text in any form that `train` takes, whose groups come from `by` or `fields`; or a
            dictionary with a corpus for each group.
        word: The word whose uses are clustered.
        using: A model, or its path, whose vectors give the space. By default the text gives it.
        groups: Take only these groups, in this order.
        breaks: Put years into periods that start at these.

    Returns:
        `Senses`.

    Example:
        >>> found = firth.senses("corpus.txt", "coffee")
        >>> shares = [sense.share for sense in found.senses]
    """
    if not isinstance(word, str):
        raise InputError(f"A word is a string, and {word!r:.60} is not.")
    options, model = in_space_of(using, given)
    with Workers.of(options[Running]) as workers:
        study = Study(
            [corpus],
            options,
            options[Clustering],
            workers,
            groups=groups,
            breaks=breaks,
            using=model,
            words=[word],
        )
    return SenseFinder(study).find(word, options[Clustering], name_of(using))


class SenseFinder:
    """One reading of a text serves any number of words."""

    def __init__(self, study: Study):
        self._study, self._uses = study, study.uses
        with serial_blas:
            self._discriminant = Discriminant(study.uses)

    def find(self, word: str, settings: Clustering, using: str | None = None) -> Senses:
        uses, vocabulary = self._uses, self._uses.vocabulary
        if vocabulary.find(word) is None and len(word.split()) > 1:
            raise UnknownWordError(f"{word!r:.60} is several words. Join them with --phrase-list.")
        positions, units, groups = uses.find(row := vocabulary.row(vocabulary.meant(word)))
        if not len(positions):
            raise UnknownWordError(f"The chosen groups never have {word!r:.60}.")
        with serial_blas:
            placed, original = self._discriminant.has_context(positions), uses.original[units]
            if not (counted := original & placed).any():
                raise InputError(f"{word!r:.60} has no known word near any of its uses.")
            space, centres = self._cluster(positions[counted], settings)
            to_centres = space.cosines(positions[placed], centres)
            sizes = np.bincount(to_centres[counted[placed]].argmax(axis=1))
            order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
            centres = centres[order]
            labels, margins, cosines = _nearest(to_centres[:, order], placed)
            labelled = _Labelled(positions, groups, original, labels, margins)
            recorded = {"using": using, "senses": settings.senses, "seed": settings.seed}
            found = Senses(self._study, vocabulary.words[row], recorded, labelled)
            typical = cosines + np.nan_to_num(margins)
            for label, centre in enumerate(centres):
                own = counted & (labels == label)
                described = (
                    self._neighbours(row, space.word_cosines(centre)),
                    self._contexts(row, positions[own], positions[counted & ~own]),
                    uses.best_lines(positions[own], typical[own], _LINES),
                )
                share = float(own.sum() / counted.sum())
                found.senses.append(Sense(label + 1, share, int(own.sum()), *described))
            if len(self._study.names) > 1:
                found.shares += self._shares(positions[counted], groups[counted], labels[counted])
        _warn_of_limits(int(counted.sum()), settings.senses, len(centres))
        return found

    def _cluster(self, positions: Array, settings: Clustering) -> tuple[UseSpace, Array]:
        """The space of these uses, and the centres of their clusters in it.

        The centres depend on their number, and not on whether it was given or chosen.
        """
        fitted = _at_most(positions, _MOST_FITTED, settings.seed)
        space = UseSpace(self._discriminant, self._uses, fitted)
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
        frequencies = uses.vocabulary.known_frequencies("senses")
        ordinary = (frequencies >= _RAREST_ORDINARY) & (frequencies <= _COMMONEST_ORDINARY)
        for row in _at_most(np.flatnonzero(ordinary), _ORDINARY_WORDS, 0).tolist():
            positions, units, _ = uses.find(row)
            positions = positions[uses.original[units] & self._discriminant.has_context(positions)]
            # Copies, and groups that were not chosen, may have taken most of the word's uses.
            if len(positions) >= _RAREST_ORDINARY // 2:
                positions = _at_most(positions, _ORDINARY_USES, 0)
                yield UseSpace(self._discriminant, uses, positions).vectors(positions)

    def _neighbours(self, row: int, cosines: Array) -> list[Neighbour]:
        words = self._uses.vocabulary.words
        cosines[row : row + 1] = -np.inf
        return Answers(Neighbour(words[at], each) for at, each in best(cosines, _WORDS_LISTED))

    def _contexts(self, row: int, own: Array, others: Array) -> list[Distinctive]:
        """A single sense is set against other words, whose counts are scaled to its size."""
        if len(others):
            return distinctive(self._uses, own, others, _WORDS_LISTED)
        stream = self._uses.stream
        tokens = np.arange(1, len(stream), -(-len(stream) // _BACKGROUND))
        others = tokens[(stream[tokens] >= 0) & (stream[tokens] != row)]
        return Answers(
            each._replace(elsewhere=round(each.elsewhere * len(own) / max(len(others), 1)))
            for each in distinctive(self._uses, own, others, _WORDS_LISTED)
        )

    def _shares(self, positions: Array, groups: Array, labels: Array) -> list[SenseShare]:
        clusters, shares = self._study.grouping.clusters[self._uses.documents_of(positions)], []
        for label in range(labels.max() + 1):
            for group, name in enumerate(self._study.names):
                held = (labels == label)[groups == group]
                share = _share(held, clusters[groups == group]) if len(held) else [None] * 3
                shares.append(
                    SenseShare(label + 1, name, share[0], share[1], share[2], int(held.sum()))
                )
        return shares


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
    cautions = []
    if asked != 1 and uses < 2 * FEWEST_USES:
        cautions.append(f"With under {2 * FEWEST_USES} uses, a word's senses cannot be told apart.")
    elif found > 1 and uses < found * FEWEST_USES:
        cautions.append(
            f"With under {found * FEWEST_USES} uses, {found} senses cannot be told apart."
        )
    if found < (asked or 0):
        cautions.append(f"The uses are of only {plural(found, 'kind')}, so there are fewer senses.")
    if cautions:
        warn(" ".join(cautions))


def _share(held: Array, units: Array) -> list[Any]:
    """Wilson's interval, for the number of independent uses that would be as precise as these."""
    share, size = float(held.mean()), float(len(held))
    estimate = Fit(np.ones((len(held), 1)), held[:, None].astype(np.float64), units).estimate(0)
    if estimate is None:
        return [share, None, None]
    # Where all uses agree there is no variance to go by, so each unit counts once.
    spread = share * (1 - share)
    size = min(size, spread / max(estimate.variance, 1e-12)) if spread else len(estimate.units)
    t = float(stdtrit(estimate.freedom, 0.975))
    middle, half = share + t * t / (2 * size), t * math.sqrt(spread / size + t * t / (4 * size**2))
    low, high = np.clip(
        np.array([middle - half, middle + half]) / (1 + t * t / size), 0, 1
    ).tolist()
    return [share, low, high]
