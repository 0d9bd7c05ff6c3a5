"""Embedding regression (Rodriguez, Spirling and Stewart 2023): what moves a word's contexts."""

from copy import deepcopy
from dataclasses import replace

import numpy as np

from firth.engines.threads import serial_blas
from firth.errors import warn
from firth.results.contract import Answers
from firth.settings import Measuring
from firth.studies.corpus import formula as formulas
from firth.studies.corpus.targets import distinct, matches_of
from firth.studies.prepared import PreparedCorpus
from firth.studies.regress.result import Effect, Example, Regression
from firth.studies.regress.word_fit import Regressor
from firth.studies.significance import q_values


def regress_uses(
    corpus: PreparedCorpus, words: list[str], formula: str | None, settings: Measuring
) -> Regression:
    terms = tuple(formulas.parse(formula))
    setup = corpus.by_formula(terms, None)
    by_typed = setup.targets(words)
    targets = distinct(by_typed.values()) or [setup.whole_documents()]
    firsts = {target.name: typed for typed, target in reversed(by_typed.items())}
    asked = [firsts[target.name] for target in targets if words]
    # What a covariate does to whole documents is the answer, and no baseline.
    settings = settings if words else replace(settings, raw=True)
    with corpus.workers() as workers, serial_blas:
        regressor = setup.kept(Regressor, settings)
        found = [
            each
            for target in workers.reported("Fitting", targets, len(targets))
            for each in regressor.fit(target)
        ]
    result = Regression(setup, {"words": asked, "formula": formula} | settings.as_dict())
    result.effects = _with_q([each.effect for each in found])
    result.baselines = _with_q(deepcopy(regressor.baselines) if words else [])
    result.matches = matches_of(targets)
    result.lines = Answers[Example](line for each in found for line in each.lines)
    result.influences = Answers(each.influence for each in found if each.influence)
    if not result.influences:
        warn(f"No effect could be measured: {found[0].effect.gap}. The unit is the {result.unit}.")
    return result


def _with_q(effects: list[Effect]) -> list[Effect]:
    q = iter(q_values(np.array([each.p for each in effects if each.p is not None])).tolist())
    return Answers(each if each.p is None else each._replace(q=next(q)) for each in effects)
