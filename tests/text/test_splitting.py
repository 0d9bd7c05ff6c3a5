"""Transcripts that are cut at each speaker, and the voices of subtitles."""

import pytest

import firth

TRANSCRIPT = "A hearing\n\nSMITH: tea is\ngood\nJONES (chair): no tea\nSMITH: more tea\n"
SPEAKER = r"^(?P<speaker>[A-Z]+)(?: \((?P<role>\w+)\))?:"
VTT = """WEBVTT

00:01.000 --> 00:02.000
<v Ann Lee>tea for
two</v>
<v.loud Bob>no tea

00:09.000 --> 00:10.000
just tea
"""


def spoken(path, **options):
    return [(line.id, line.left, line.right) for line in firth.concordance(path, "tea", **options)]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_each_match_starts_a_document_and_gives_its_fields(tmp_path, ending):
    (path := tmp_path / "a.txt").write_bytes(TRANSCRIPT.replace("\n", ending).encode())
    found = spoken(path, split_at=SPEAKER, id_column="speaker")
    assert found == [("SMITH", "", "is good"), ("JONES", "no", ""), ("SMITH", "more", "")]
    assert spoken(path, split_at=SPEAKER, where="role=chair") == [("3", "no", "")]
    counts = firth.count(path, split_at=SPEAKER, min_count=1)
    assert (counts.corpus["documents"], "smith" in counts, counts["good", "no"]) == (4, False, 0)


def test_a_field_of_the_pattern_makes_groups(tmp_path):
    (path := tmp_path / "a.txt").write_text(TRANSCRIPT)
    with pytest.warns(firth.FirthWarning, match="having no speaker: 1 document"):
        rates = firth.Study(path, split_at=SPEAKER, by="speaker").rates("tea").rates
    assert [(each.group, each.uses, each.tokens) for each in rates] == [
        ("JONES", 1, 2),
        ("SMITH", 2, 5),
    ]


def test_a_pattern_that_matches_nothing_is_named(tmp_path):
    (tmp_path / "a.txt").write_text("tea for two")
    with pytest.raises(firth.InputError, match="matches nothing in"):
        spoken(tmp_path, split_at=SPEAKER)
    (tmp_path / "b.txt").write_text(TRANSCRIPT)
    with pytest.warns(firth.FirthWarning, match=r"matches nothing in \S*a.txt"):
        assert len(spoken(tmp_path, split_at=SPEAKER)) == 4


def test_a_voice_is_a_field(tmp_path):
    (path := tmp_path / "a.vtt").write_text(VTT)
    assert spoken(path, id_column="voice") == [
        ("Ann Lee", "", "for two"),
        ("Bob", "no", ""),
        ("", "just", ""),
    ]
    assert spoken(path, where="voice=Bob") == [("2", "no", "")]
    assert [line[0] for line in spoken(path)] == ["1", "1", "2"]


def test_two_voices_may_share_a_line(tmp_path):
    cue = "<v Ann>tea for two</v> <v Bob>no <i>tea</i></v>"
    (path := tmp_path / "a.vtt").write_text(f"WEBVTT\n\n00:01.000 --> 00:02.000\n{cue}\n")
    assert spoken(path, id_column="voice") == [("Ann", "", "for two"), ("Bob", "no", "")]


def test_a_field_needs_a_named_group(tmp_path):
    (path := tmp_path / "a.txt").write_text("ANN: tea\nBOB: tea\n")
    with pytest.raises(firth.InputError, match=r"\(\?P<speaker>"):
        spoken(path, split_at="^[A-Z]+:", id_column="speaker")
