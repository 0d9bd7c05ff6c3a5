"""Embedding regression (Rodriguez, Spirling and Stewart 2023): what moves a word's contexts."""

from collections.abc import Iterable

import numpy as np

from firth.api.signatures import CorpusLike, takes
from firth.data.vocabulary import distinct_words
from firth.engines.threads import Workers, serial_blas
from firth.errors import InputError, warn
from firth.models.base import Model
from firth.results.rows import Answers
from firth.settings import Given, Measuring, PathLike, Running, keywords
from firth.studies.compare.permutation import q_values
from firth.studies.corpus import formula as formulas
from firth.studies.prepared import Study, in_space_of, name_of
from firth.studies.regress.result import Effect, Example, Regression
from firth.studies.regress.word_fit import Regressor


@takes(keywords.REGRESS)
def regress(
    corpus: CorpusLike,
    words: str | Iterable[str],
    formula: str,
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
        words: The words to study.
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
    terms, asked = formulas.parse(formula), distinct_words(words)
    if not asked:
        raise InputError("Name a word to study.")
    options, model = in_space_of(using, given)
    settings = options[Measuring]
    with Workers.of(options[Running]) as workers:
        study = Study([corpus], options, settings, workers, terms=terms, using=model, words=asked)
        asked = distinct_words(study.uses.first_spellings(asked).values())
        uses = study.uses.of_each(asked)
        with serial_blas:
            regressor = Regressor(study, settings)
            found = [
                each
                for word in workers.reported("Fitting", asked, len(asked))
                for each in regressor.fit(word, uses[word][0])
            ]
    result = Regression(study, {"words": asked, "formula": formula, "using": name_of(using)})
    result.effects = _with_q([each.effect for each in found])
    result.baselines = _with_q(regressor.baselines)
    result.lines = Answers[Example](line for each in found for line in each.lines)
    result.influences = Answers(each.influence for each in found if each.influence)
    if not result.influences:
        warn(f"No effect could be measured: {found[0].effect.gap}. The unit is the {result.unit}.")
    return result


def _with_q(effects: list[Effect]) -> list[Effect]:
    q = iter(q_values(np.array([each.p for each in effects if each.p is not None])).tolist())
    return Answers(each if each.p is None else each._replace(q=next(q)) for each in effects)
