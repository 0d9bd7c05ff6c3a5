"""Text that was gathered by searching for keywords, such as a concordance of each in each period.

The lines of one search are alike because they were chosen for their keyword. They are still that
word's sample, so a unit that holds them all would leave nothing to test it by.
"""

from collections import Counter

import numpy as np

from firth.engines.arrays import Array
from firth.studies.corpus.occurrences import Occurrences

_PLACES, _LINES, _LONGEST_LINE = 60, 10, 1000
# A keyword is in every line of its search about once, and in few lines elsewhere.
_MOST_IN_A_LINE, _MOST_OVERALL = 1.5, 0.3
# A word that only one group has in every line is a signature or a heading, and no keyword.
_LEAST_ELSEWHERE = 0.1
_AMPLE_UNITS = 20


def joins_searches(uses: Occurrences, documents: Array, units: Array, members: Array) -> bool:
    """Whether most of these documents belong to a search that lies in few units.

    `units` and `members` have the unit and the group of every document.
    """
    order = documents[np.lexsort((members[documents], units[documents]))]
    starts = np.linspace(0, len(order) - _LINES, _PLACES).astype(np.int64)
    joined = 0
    for start in starts.tolist():
        for row in _in_every_line(uses, order[start : start + _LINES], len(order)):
            own = uses.documents_of(uses.positions(row))
            own = own[members[own] >= 0]
            shares = np.unique(units[own], return_counts=True)[1] / len(own)
            shared = np.bincount(members[own]).max() <= (1 - _LEAST_ELSEWHERE) * len(own)
            if shared and np.square(shares).sum() * _AMPLE_UNITS > 1:
                joined += 1
                break
    return 2 * joined > len(starts)


def _in_every_line(uses: Occurrences, documents: Array, total: int) -> list[int]:
    """The words that may be the keyword of these documents, out of `total`."""
    seen = Counter[int]()
    for turn, document in enumerate(documents.tolist()):
        if len(rows := uses.words_in(document)) > _LONGEST_LINE:
            return []
        own = Counter(rows[uses.totals[rows] < _MOST_OVERALL * total].tolist())
        seen = Counter({row: seen[row] + own[row] for row in own if row in seen or not turn})
        if not seen:
            break
    return [row for row, times in seen.items() if times <= _MOST_IN_A_LINE * _LINES]
