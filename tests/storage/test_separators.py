import pytest

from firth.storage.separators import cells_of, find_separator


@pytest.mark.parametrize(
    ("lines", "separator"),
    [
        (["a,b", "c,d"], ","),
        (["new york;a, b", "c;d"], ";"),
        (['"a;b",c'], ","),
        (["a\tb", "c d"], " "),
        (["a,,", "b,,"], None),
        ([], None),
    ],
)
def test_the_separator_that_parts_most_lines_is_found(lines, separator):
    assert find_separator(lines, "\t;, ") == separator


def test_between_spaces_a_quote_may_be_a_word():
    assert cells_of('"new york" 1', " ") == ["new york", "1"]
    assert cells_of('" said 1', " ") == ['"', "said", "1"]
