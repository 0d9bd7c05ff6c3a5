import pandas
import pytest

import firth


@pytest.mark.parametrize(("relevant", "precision"), [("9", 1), ("10", 1 / 3), ("2", 1 / 2)])
def test_ties_fall_by_their_ids_as_text_as_in_trec_eval(relevant, precision, tmp_path):
    texts = pandas.Series({"2": "tea", "10": "tea", "9": "tea", "4": "coffee"})
    (queries := tmp_path / "queries.txt").write_text("tea\n")
    (judgements := tmp_path / "judgements.txt").write_text(f"1 0 {relevant} 1\n")
    index = firth.index(texts, dim=0, scheme="bm25")
    assert firth.evaluate_search(index, queries, judgements).map == pytest.approx(precision)
