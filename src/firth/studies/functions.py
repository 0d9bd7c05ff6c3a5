"""Each question as one call, which makes a `Study` for it alone."""

from collections.abc import Iterable, Mapping
from typing import Any

from firth.api.signatures import CorpusLike, takes
from firth.data.vocabulary import check_words
from firth.models.base import Model
from firth.settings import Clustering, Comparing, Given, Measuring, PathLike, keywords
from firth.settings.declaring import Settings
from firth.studies.compare.result import Comparison
from firth.studies.corpus.formula import parse
from firth.studies.frequency.keyness import Keyness
from firth.studies.measure.measuring import Question
from firth.studies.measure.result import Measurement
from firth.studies.prepared import Breaks, Corpora
from firth.studies.regress.result import Regression
from firth.studies.senses.result import Senses
from firth.studies.study import Study
from firth.text.targets import Targets


@takes(keywords.COMPARE)
def compare(
    *corpora: Corpora,
    groups: Iterable[object] = (),
    breaks: Breaks = (),
    targets: Targets = (),
    using: Model | PathLike | None = None,
    given: Given,
) -> Comparison:
    """Test each word for a change of use between groups of text.

    Args:
        corpora: A corpus for each group, or one dictionary of them by name; or one corpus, whose
            groups come from `by` or `fields`.
        groups: Compare only these groups, in this order.
        breaks: Start a period at each of these years, numbers or dates.
        targets: Report only these words, patterns, phrases or lists, so that q allows only for
            their tests.
        using: A model, or its path, whose vectors give the space. By default the text gives it.

    Returns:
        A `Comparison`.

    Example:
        >>> found = firth.compare({"early": "corpus.txt", "late": "corpus.txt"})
        >>> first = found.words[0]
    """
    own = _take_out(Comparing, given)
    study = Study(*corpora, groups=groups, breaks=breaks, using=using, covariates=(), **given)
    return study.compare(targets, **own)


@takes(keywords.KEYNESS)
def keyness(
    *corpora: Corpora,
    groups: Iterable[object] = (),
    breaks: Breaks = (),
    targets: Targets = (),
    given: Given,
) -> Keyness:
    """Rank words by how much more often each group uses them than the other groups do.

    Intervals and tests allow for the unit, so a word that one book or one speaker repeats is not
    taken for a word of the group. It trains no vectors.

    Args:
        corpora: A corpus for each group, or one dictionary of them by name; or one corpus, whose
            groups come from `by` or `fields`.
        groups: Compare only these groups, in this order.
        breaks: Start a period at each of these years, numbers or dates.
        targets: Test only these words, patterns, phrases or lists.

    Returns:
        A `Keyness`.

    Example:
        >>> found = firth.keyness("answers.csv", column="text", by="party")
        >>> first = found.words[0]
    """
    least = _take_out(Comparing, given)["min_uses"]
    study = Study(*corpora, groups=groups, breaks=breaks, covariates=(), **given)
    return study.keyness(targets, min_uses=least)


@takes(keywords.MEASURE)
def measure(
    *corpora: Corpora,
    low: str | Iterable[str] = (),
    high: str | Iterable[str] = (),
    words: Targets = (),
    near: str | Iterable[str] = (),
    neighbours: int | None = None,
    formula: str | None = None,
    sets: Mapping[str, Iterable[str]] | None = None,
    second_low: str | Iterable[str] = (),
    second_high: str | Iterable[str] = (),
    using: Model | PathLike | None = None,
    groups: Iterable[object] = (),
    breaks: Breaks = (),
    given: Given,
) -> Measurement:
    """Measure how far words lean toward one end of an axis, or what they are near, in each group.

    A use of a word is the direction of its contexts, and its lean is its cosine with the axis. A
    word's lean is the mean over its uses, so it does not depend on how common the word is. The mean
    lean of all the words in a group is its baseline, which is reported once and subtracted.

    Args:
        corpora: One corpus, whose groups come from `by` or `fields`; or a corpus for each group, or
            one dictionary of them by name.
        low: The seed words of the end of the axis that has negative leans.
        high: The seed words of the other end. They need not pair up with those of `low`.
        words: The words, patterns, phrases or lists to measure. With none and no `sets`, whole
            documents are measured, and no baseline is subtracted.
        near: Give each word's similarity to these words.
        neighbours: Give this many of each word's nearest words in each group, and of the words that
            most set groups apart. It is 10 if there is no axis and no `near`.
        formula: Covariates to hold equal, as in `regress`. The groups of `by` are one of them.
        sets: Named sets of words, each measured as the mean of its words. Two sets also give WEAT.
        second_low: With `second_high`, the seed words of a second axis.
        second_high: The high end of that axis.
        using: A model, or its path, whose vectors give the space. By default the text gives it.
        groups: Measure only these groups, in this order.
        breaks: Start a period at each of these years, numbers or dates.

    Returns:
        A `Measurement`.

    Example:
        >>> found = firth.measure("corpus.txt", low="man", high="woman", words=["coffee", "tea"])
        >>> lean = found.scores[0].estimate
    """
    own = _take_out(Measuring, given)
    seeds = {"low": low, "high": high, "second_low": second_low, "second_high": second_high}
    own |= Question.checked(words, sets, neighbours, formula, near=near, **seeds)._asdict()
    named = [] if formula is None else _covariates(formula)
    study = Study(*corpora, groups=groups, breaks=breaks, using=using, covariates=named, **given)
    return study.measure(**own)


@takes(keywords.REGRESS)
def regress(
    corpus: CorpusLike,
    words: Targets = (),
    formula: str | None = None,
    *,
    using: Model | PathLike | None = None,
    given: Given,
) -> Regression:
    """Measure the effect of several covariates at once on how words are used.

    Each use of a word is a vector, made from its contexts, and is regressed on the covariates of
    its document. What a covariate does to the uses of all words is its baseline, which is reported
    once and subtracted from each word's effect. Intervals and tests are clustered by `unit`.

    Args:
        corpus: Text with columns or fields, in any form that `train` takes.
        words: The words, patterns, phrases or lists to study. With none, whole documents are
            studied, and no baseline is subtracted.
        formula: Covariates joined by +, with : or * for interactions, such as "party + year". A
            column of numbers is numeric, unless it is written as C(year). C(party, Labour) also
            chooses the reference, which is otherwise the first value.
        using: A model, or its path, whose vectors give the space. By default the text gives it.

    Returns:
        A `Regression`.

    Example:
        >>> found = firth.regress("answers.csv", "coffee", "party + year", column="text")
        >>> size = found.effects[0].size
    """
    own, named = _take_out(Measuring, given), _covariates(formula)
    return Study(corpus, using=using, covariates=named, **given).regress(words, formula, **own)


@takes(keywords.SENSES)
def senses(
    corpus: Corpora,
    word: str,
    *,
    using: Model | PathLike | None = None,
    groups: Iterable[object] = (),
    breaks: Breaks = (),
    given: Given,
) -> Senses:
    """Cluster a word's uses by the words around them.

    Args:
        corpus: Text in any form that `train` takes, whose groups come from `by` or `fields`; or a
            dictionary with a corpus for each group.
        word: The word, pattern, phrase or list whose uses are clustered.
        using: A model, or its path, whose vectors give the space. By default the text gives it.
        groups: Take only these groups, in this order.
        breaks: Start a period at each of these years, numbers or dates.

    Returns:
        `Senses`.

    Example:
        >>> found = firth.senses("corpus.txt", "coffee")
        >>> shares = [sense.share for sense in found.senses]
    """
    check_words(word)
    own = _take_out(Clustering, given)
    study = Study(corpus, groups=groups, breaks=breaks, using=using, covariates=(), **given)
    found: Senses = study.senses(word, **own)
    return found


def _covariates(formula: str | None) -> list[str]:
    return [factor.name for term in parse(formula) for factor in term]


def _take_out(group: type[Settings], given: Given) -> dict[str, Any]:
    """Remove the question's own options from those of the study, and check them before any work."""
    return group(**{n: given.pop(n) for n in group.options() if n in given}).as_dict()
