"""The report's sentences, for a reader who knows no statistics."""

from collections.abc import Callable, Sequence
from typing import Any

from firth.errors import listed, plural
from firth.results.markup import Markup, join
from firth.studies.compare.change import CHANGED, NO_EVIDENCE, TYPICAL, Change, ChangeSize
from firth.studies.corpus.groups import Group
from firth.studies.evidence import Evidence
from firth.studies.frequency.tallies import PER_MILLION

_NAMED, _CONTEXTS_NAMED, _SMALLEST_P = 10, 3, 0.001

# The report's script puts a word in place of {} too.
VERDICTS = {
    CHANGED: "\u201c{}\u201d changed: the groups use it in different surroundings, more so than "
    "most words, and by more than chance would explain.",
    TYPICAL: "\u201c{}\u201d differs between the groups by more than chance would explain, but "
    "does not stand out: many words that are about as common differ as much, or more.",
    NO_EVIDENCE: "There is no evidence that \u201c{}\u201d changed: chance could explain the "
    "difference between the groups. That does not show that it stayed the same.",
}
TERMS = {
    "verdict": "Changed: the word differs between the groups by more than chance, and by more than "
    "three in four words that are about as common. Typical: it differs by more than chance, but "
    "is not in that top quarter. No evidence: chance could explain the difference.",
    "change": "How far apart the word's usual surroundings are in the groups, less what chance "
    "would give. 0 is none, and unrelated surroundings give about 0.5. It may be a change of "
    "meaning, but also of topic, genre or style, so read the evidence. With more than two groups "
    "it is an average over their pairs, and a word's chart shows each group against the first.",
    "low, high": "The range in which the true change probably lies (a 95% interval). It does not "
    "allow for how many words were tested, so it can lie above 0 for a word with no evidence.",
    "typical": "The usual change of words that are about as common.",
    "p": "How often a difference as large appears when the units of text are shuffled between the "
    "groups. A small p means that chance is a poor explanation.",
    "q": "p, allowing for how many words were tested. Of the words with q under 0.05, about 5% at "
    "most are false alarms.",
    "unit": "A piece of text that is taken as independent of the others, such as a file.",
    "neighbours": "Words that the group uses in similar surroundings.",
    "contexts": "Words found near it more in this group than in the others. 21:23 means that 21 of "
    "its uses here have that word nearby, and 23 of its uses elsewhere.",
}


def findings(
    words: Sequence[Change], groups: Sequence[Group], wholesale: bool, link: Callable[[str], Any]
) -> list[Markup]:
    """A sentence or two for each verdict that some word has. `link` shows a word."""
    changed, typical, unsure = ([w.word for w in words if w.verdict == each] for each in VERDICTS)
    said: list[Any] = [
        f"This report compares the surroundings of {plural(len(words), 'word')} in "
        f"{len(groups)} groups of text: {listed(group.name for group in groups)}."
    ]
    if changed:
        which = "Those that changed most are" if len(changed) > _NAMED else "In order of change:"
        said.append(
            [
                f"{plural(len(changed), 'word')} changed, in meaning, topic or style. {which} ",
                Markup(", ".join(join([link(word)]) for word in changed[:_NAMED])),
                ".",
            ]
        )
    else:
        said.append("No word was found to have changed.")
    if typical:
        whole = " The groups differ as a whole, so most words' surroundings do." * wholesale
        said.append(
            f"{plural(len(typical), 'other word' if changed else 'word')} "
            f"differ{'s' * (len(typical) == 1)} between the groups by more than chance, without "
            f"standing out among words that are about as common.{whole}"
        )
    if unsure:
        said.append(f"For {plural(len(unsure), 'word')}, chance could explain the difference.")
    return [join([each]) for each in said]


def verdict(change: Change, evidence: Sequence[Evidence]) -> str:
    """For a word that changed, it names what stands near it in the groups that differ most."""
    sentence = VERDICTS[change.verdict].format(change.word)
    steps = change.trajectory or {each.group: at for at, each in enumerate(evidence)}
    known = [each for each in evidence if each.contexts and steps[each.group] is not None]
    if change.verdict != CHANGED or len(known) < 2:
        return sentence
    ends = known[0], max(known[1:], key=lambda each: steps[each.group] or 0)
    a, b = (_quoted([c.context for c in each.contexts[:_CONTEXTS_NAMED]]) for each in ends)
    return (
        f"{sentence} It is more often near {a} in {ends[0].group}, and near {b} in {ends[1].group}."
    )


def rates(change: Change, groups: Sequence[Group]) -> str:
    each = (f"{_rate(change.frequencies[g.name], g.tokens)} in {g.name}" for g in groups)
    return f"Uses per million words: {'; '.join(each)}."


def figures(change: Change, size: ChangeSize) -> str:
    interval = "" if size.low is None else f" (95% interval {size.low:.3f} to {size.high:.3f})"
    usual = "" if size.typical is None else f", against {size.typical:.3f} for words as common"
    shown = probability(change.p), probability(change.q)
    p, q = (text if "<" in text else f"= {text}" for text in shown)
    return f"Change {change.change:.3f}{interval}{usual}; p {p}, q {q}."


def probability(p: float) -> str:
    return f"< {_SMALLEST_P}" if p < _SMALLEST_P else f"{p:.3f}"


def _rate(uses: int, tokens: int) -> str:
    rate = uses / max(tokens, 1) * PER_MILLION
    return f"{rate:.2g}" if rate < 10 else f"{rate:,.0f}"


def _quoted(words: Sequence[str]) -> str:
    *first, last = (f"\u201c{word}\u201d" for word in words)
    return f"{', '.join(first)} and {last}" if first else last
