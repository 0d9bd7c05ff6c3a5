"""SubRip and WebVTT."""

import pytest

import firth
from samples import previewed

SUBRIP = """1
00:00:01,000 --> 00:00:03,200
{\\an8}The rent went up
this <i>winter</i>,

2
00:00:03,400 --> 00:00:05,000
<font color="red">1984</font>

3
00:01:00,000 --> 00:01:02,000
We moved.
"""
WEBVTT = """WEBVTT
Kind: captions

STYLE
::cue { color: red }

intro
00:01.000 --> 00:03.200 align:start
<v Ann>The rent&nbsp;went up
this <i>winter</i>,

NOTE not spoken

00:03.400 --> 00:05.000
1984

01:00.000 --> 01:02.000
We moved.
"""


@pytest.mark.parametrize(("name", "content"), [("a.srt", SUBRIP), ("a.vtt", WEBVTT)])
def test_a_cue_is_a_document_and_a_pause_ends_a_paragraph(tmp_path, name, content):
    (path := tmp_path / name).write_text(content, encoding="utf-8-sig", newline="\r\n")
    assert previewed(path) == "the rent went up this winter | 1984 | we moved"
    assert previewed(path, documents="paragraph") == "the rent went up this winter 1984 | we moved"
    with pytest.warns(firth.FirthWarning, match="format='subtitles'"):
        firth.count(path.rename(tmp_path / "a.txt"), min_count=1)


def test_a_line_of_rolling_captions_is_read_once(tmp_path):
    shown = [
        " \nrents<00:00:01.500><c> rose</c>",
        "rents rose\n ",
        "rents rose\nso<00:00:03.500> on",
    ]
    cues = (f"00:0{at}.000 --> 00:0{at + 1}.000\n{text}" for at, text in enumerate(shown))
    (path := tmp_path / "a.vtt").write_text("\n\n".join(["WEBVTT", *cues]))
    assert previewed(path) == "rents rose | so on"


def test_damage_is_reported(tmp_path):
    (path := tmp_path / "a.srt").write_text(SUBRIP.replace("00:01:00,000", "1:00"))
    with pytest.warns(firth.FirthWarning, match="Skipped 1 cue of"):
        firth.count(path, min_count=1)
    path.write_text("Only some words")
    with pytest.raises(firth.InputError, match="not SubRip or WebVTT"):
        firth.count(path)
