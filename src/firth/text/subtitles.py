"""The text of subtitles in SubRip (.srt) and WebVTT (.vtt)."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from firth.errors import InputError, plural, warn

# A silence of more seconds than this ends a paragraph.
_PAUSE = 2
_TIMES = re.compile(r"\s*[\d:.,]+\s*-->")
VOICE = "voice"
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s([^>]*)>")
_TIMED_WORD = re.compile(r"<[\d:]+\.\d+>")
# Many SubRip files place a cue with a code such as {\an8}.
_NOT_SPOKEN = re.compile(r"\{\\[^}]*\}")


def cues(name: str, lines: Iterable[str]) -> Iterator[str]:
    """A line for each cue, and an empty line at each pause."""
    return (" ".join(text for _, text in cue) for cue in _spoken(name, lines))


def voices(name: str, lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """What each voice of each cue says, and its name, which is empty if it has none."""
    for cue in _spoken(name, lines):
        for voice, own in groupby(cue, lambda line: line[0]):
            yield " ".join(text for _, text in own), voice


def _spoken(name: str, lines: Iterable[str]) -> Iterator[list[tuple[str, str]]]:
    """The voice and the text of each line of each cue. A pause has no lines."""
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    if not (text := "\n".join(lines).strip()):
        return
    lines, is_vtt = text.split("\n"), text.startswith("WEBVTT")
    try:
        captions = webvtt.from_buffer(
            lines if is_vtt else map(str.strip, lines), "vtt" if is_vtt else "srt"
        ).captions
    except (MalformedCaptionError, MalformedFileError) as error:
        raise InputError(
            f"{name} is damaged, or is not SubRip or WebVTT subtitles: {error}. To read it as "
            "plain text, pass --format=text."
        ) from error
    if (lost := sum(bool(_TIMES.match(line)) for line in lines) - len(captions)) > 0:
        warn(f"Skipped {plural(lost, 'cue')} of {name}, for a damaged number or time.")
    # Automatic captions time each word, and show each line again above the next.
    rolling, last_line, last_end = bool(_TIMED_WORD.search(text)), "", 0
    for caption in captions:
        shown = list(_with_voices(caption.lines))
        if caption.start_in_seconds - last_end > _PAUSE:
            yield []
        new = shown[1:] if rolling and shown and shown[0][1] == last_line else shown
        if new:
            yield new
            last_line = new[-1][1]
        last_end = caption.end_in_seconds


def _with_voices(lines: list[str]) -> Iterator[tuple[str, str]]:
    """A voice goes on until the cue ends, or another is named."""
    from webvtt import Caption

    voice = ""
    for line in lines:
        parts = _VOICE.split(line)
        for named, marked in zip([None, *parts[1::2]], parts[::2], strict=True):
            voice = voice if named is None else html.unescape(named).strip()
            if text := html.unescape(_NOT_SPOKEN.sub("", Caption(text=marked).text)).strip():
                yield voice, text
