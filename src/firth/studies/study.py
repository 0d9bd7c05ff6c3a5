"""One reading of a corpus, and every question that can be asked of it."""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, NoReturn, overload

import numpy as np

from firth.api.load import as_model
from firth.api.signatures import takes
from firth.data.vocabulary import check_words, distinct_words
from firth.engines.arrays import Array
from firth.errors import InputError, listed, plural, warn
from firth.formats.pretrained import Pretrained
from firth.models.base import Model
from firth.models.folding import tokenizer_for
from firth.results.contract import Answers
from firth.results.rows import Line
from firth.settings import Clustering, Comparing, Given, Measuring, PathLike, Studying, keywords
from firth.settings.weighting import LineOrder
from firth.studies.compare.ranking import compare_groups
from firth.studies.compare.result import Comparison
from firth.studies.concordance import Concordancer
from firth.studies.corpus.groups import MAX_GROUPS_OF_RATES, Group, number_of_group
from firth.studies.frequency.keyness import Keyness, find_key_words
from firth.studies.frequency.rates import Rates, find_rates
from firth.studies.measure.measuring import Question, measure_leans
from firth.studies.measure.result import Measurement
from firth.studies.prepared import Breaks, Corpora, PreparedCorpus
from firth.studies.regress.regressing import regress_uses
from firth.studies.regress.result import Regression
from firth.studies.senses.finder import find_senses
from firth.studies.senses.result import Senses
from firth.text.targets import Targets, distinct_targets, one_target

Words = str | Iterable[str]


class UseVectors(NamedTuple):
    """Every use of a word, in the order of the text. Each field is an array with a row for each.

    A row of `vectors` has length 1, or is zero if the use has no known word near it. `groups` has
    the names of the groups, `units` the numbers of the independent units, and `documents` the
    places of the documents among those that `where` kept, from 0. `ids` has those documents' ids.
    """

    vectors: Array
    groups: Array
    units: Array
    documents: Array
    ids: Array


class Study:
    """A corpus that is read once and given one space, so that each further question is quick.

    A method gives the answer of the function of its name, whose documentation says what its
    arguments mean. No answer depends on the questions that came before it, though a warning about
    the text, such as of missing values, comes only with the question that first meets it.

    Wherever a word is asked about, it may also be a pattern such as "immigr*", a phrase such as
    "new york", or a named list: "drinks=tea,coffee", or a dictionary of lists.

    Example:
        >>> study = firth.Study("answers.csv", column="text", by="party")
        >>> leans = study.measure(["coffee", "tea"], low="man", high="woman")
        >>> effects = study.regress("coffee", "party + year").to_pandas()
    """

    @takes(keywords.STUDY)
    def __init__(
        self,
        *corpora: Corpora,
        groups: Iterable[object] = (),
        breaks: Breaks = (),
        using: Model | PathLike | None = None,
        covariates: Words | None = None,
        given: Given,
    ):
        """Read the text. The space is trained when a question first needs it.

        Args:
            corpora: One corpus, whose groups come from `by` or `fields`; or a corpus for each
                group, or one dictionary of them by name.
            groups: Study only these groups, in this order.
            breaks: Start a period at each of these years, numbers or dates.
            using: A model, or its path, whose vectors give the space, or "hf:NAME" for a
                pretrained one. By default the text gives it.
            covariates: The columns that formulas will name. By default they may name any field, and
                any of the first 50 columns that holds no long text.
        """
        space = None if using is None else Pretrained.named_by(using) or as_model(using, "--using")
        options = given.resolve(tokenizer_for(space).as_dict() if isinstance(space, Model) else {})
        if space is not None:
            options.warn_of_unused(Studying, "dim min_count", "with --using")
        named = None if covariates is None else distinct_words(covariates)
        path = os.fspath(using) if isinstance(using, str | os.PathLike) else None
        path = space.pinned if isinstance(space, Pretrained) else path
        self._corpus = PreparedCorpus(
            corpora, options, space, path=path, groups=groups, breaks=breaks, covariates=named
        )

    def __repr__(self) -> str:
        sizes = self._corpus.text.sizes
        return f"<firth.Study: {plural(len(sizes), 'document')}, {plural(sizes.sum(), 'token')}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("A Study cannot be pickled or copied. Its results and its model can.")

    @property
    def model(self) -> Model:
        """The word vectors in whose space the uses lie."""
        return self._corpus.space

    @property
    def groups(self) -> list[Group]:
        """The name and size of each group."""
        return Answers(self._corpus.by_groups.grouping.groups)

    @property
    def notes(self) -> list[str]:
        """Sentences that say which unit the groups have, and how else the text was treated."""
        return list(self._corpus.by_groups.notes)

    def compare(
        self,
        targets: Targets = (),
        *,
        also: Targets = (),
        min_uses: int = Comparing.min_uses,
        permutations: int = Comparing.permutations,
        seed: int = Comparing.seed,
    ) -> Comparison:
        """Test each word, or only the targets, for a change of use between the groups.

        `also` are patterns, phrases or lists that are tested beside the others.
        """
        settings = Comparing(min_uses=min_uses, permutations=permutations, seed=seed)
        return compare_groups(
            self._corpus, distinct_targets(targets), settings, distinct_targets(also)
        )

    def keyness(self, targets: Targets = (), *, min_uses: int = Comparing.min_uses) -> Keyness:
        """Rank all words, or only the targets, by how much more often each group uses them."""
        least = Comparing(min_uses=min_uses).min_uses
        return find_key_words(self._corpus, distinct_targets(targets), least)

    def rates(self, words: Targets) -> Rates:
        """Give each word's uses per million tokens in each group, with intervals."""
        return find_rates(self._corpus, distinct_targets(words))

    def measure(
        self,
        words: Targets = (),
        *,
        low: Words = (),
        high: Words = (),
        near: Words = (),
        neighbours: int | None = None,
        formula: str | None = None,
        sets: Mapping[str, Iterable[str]] | None = None,
        second_low: Words = (),
        second_high: Words = (),
        min_uses: int = Measuring.min_uses,
        permutations: int = Measuring.permutations,
        seed: int = Measuring.seed,
        raw: bool = Measuring.raw,
    ) -> Measurement:
        """Measure how far words lean along an axis, or what they are near, in each group."""
        settings = Measuring(min_uses=min_uses, permutations=permutations, seed=seed, raw=raw)
        question = Question.checked(
            words,
            sets,
            neighbours,
            formula,
            low=low,
            high=high,
            second_low=second_low,
            second_high=second_high,
            near=near,
        )
        return measure_leans(self._corpus, question, settings)

    def regress(
        self,
        words: Targets = (),
        formula: str | None = None,
        *,
        min_uses: int = Measuring.min_uses,
        permutations: int = Measuring.permutations,
        seed: int = Measuring.seed,
        raw: bool = Measuring.raw,
    ) -> Regression:
        """Measure the effects of covariates on how words are used.

        It takes every document that has the covariates or, if `groups` were chosen, those in them.
        """
        settings = Measuring(min_uses=min_uses, permutations=permutations, seed=seed, raw=raw)
        return regress_uses(self._corpus, distinct_targets(words), formula, settings)

    @overload
    def senses(self, words: str, *, senses: int | None = ..., seed: int = ...) -> Senses: ...  # type: ignore[overload-overlap]
    @overload
    def senses(
        self,
        words: Iterable[str] | Mapping[str, Iterable[str]],
        *,
        senses: int | None = ...,
        seed: int = ...,
    ) -> dict[str, Senses]: ...
    def senses(
        self, words: Targets, *, senses: int | None = None, seed: int = Clustering.seed
    ) -> Senses | dict[str, Senses]:
        """Cluster a word's uses. A list of words gives a dictionary of their results."""
        settings = Clustering(senses=senses, seed=seed)
        if isinstance(words, str):
            return find_senses(self._corpus, words, settings)
        return {
            name: find_senses(self._corpus, word, settings)
            for word, name in self._known(words).items()
        }

    def concordance(
        self,
        words: Targets,
        context: str | None = None,
        n: int | None = 10,
        *,
        sort: LineOrder | None = None,
        group: object = None,
    ) -> list[Line]:
        """Quote up to n uses of each word, from all of the study's groups or from one."""
        sorting = self._corpus.checked_sorting(MAX_GROUPS_OF_RATES)
        wanted = sorting.members >= 0
        if group is not None:
            wanted = sorting.members == number_of_group(sorting.names, str(group))
        asked = [words] if isinstance(words, str) else list(self._known(words))
        quoted = (self._quoting.quote(w, context, n, sort, wanted) for w in asked)
        return Answers(line for lines in quoted for line in lines)

    def use_vectors(self, word: str | Mapping[str, Iterable[str]]) -> UseVectors:
        """The vector of each use of a word: the direction of its contexts, as `measure` takes it.

        The rows match the lines of `concordance(word, n=None)`.
        """
        word, setup = one_target(word), self._corpus.by_groups
        target = setup.targets([word])[word]
        positions = target.positions
        documents = setup.uses.documents_of(positions)
        grouping, ids = setup.grouping, setup.text.documents.ids
        return UseVectors(
            target.among(setup.uses).vectors(positions),
            np.array(setup.names)[grouping.members[documents]],
            grouping.clusters[documents],
            documents,
            np.array([ids[document] for document in documents.tolist()], str),
        )

    def group_vectors(self, words: Words) -> Array:
        """The mean use in each group, with the shape (groups, dim), and NaN where there is none.

        A list of words gives the shape (words, groups, dim).
        """
        if isinstance(words, str) or not isinstance(words, Iterable):
            return np.asarray(self.group_vectors([words])[0])
        if not (asked := list(words)):
            raise InputError("Name a word to study.")
        check_words(*asked)
        setup = self._corpus.by_groups
        targets = map(setup.targets(distinct_words(asked)).__getitem__, asked)
        means = [setup.group_means(each.among(setup.uses), each.positions)[0] for each in targets]
        return np.array(means, np.float32)

    def _known(self, words: Targets) -> dict[str, str]:
        """Those that the text has, each with its name. The others are named in a warning."""
        found = {word: self._quoting.quoter.find(word) for word in distinct_targets(words)}
        if absent := [word for word, each in found.items() if not len(each.starts)]:
            warn(f"The text lacks these words: {listed(absent, 30)}.")
        return {word: each.name for word, each in found.items() if len(each.starts)}

    @cached_property
    def _quoting(self) -> Concordancer:
        corpus = self._corpus
        options = corpus.options.changed(window=corpus.options[Studying].window)
        return Concordancer(corpus.text.documents, options)
