"""The text of subtitles in SubRip (.srt) and WebVTT (.vtt)."""

import html
import re
from collections.abc import Iterable, Iterator

from firth.errors import InputError, plural, warn

# A silence of more seconds than this ends a paragraph.
_PAUSE = 2
_TIMES = re.compile(r"\s*[\d:.,]+\s*-->")
_TIMED_WORD = re.compile(r"<[\d:]+\.\d+>")
# Many SubRip files place a cue with a code such as {\an8}.
_NOT_SPOKEN = re.compile(r"\{\\[^}]*\}")


def cues(name: str, lines: Iterable[str]) -> Iterator[str]:
    """A line for each cue, and an empty line at each pause."""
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
        shown = html.unescape(_NOT_SPOKEN.sub("", caption.text)).split("\n")
        shown = [line.strip() for line in shown if line.strip()]
        if caption.start_in_seconds - last_end > _PAUSE:
            yield ""
        new = shown[1:] if rolling and shown[:1] == [last_line] else shown
        if new:
            yield " ".join(new)
            last_line = new[-1]
        last_end = caption.end_in_seconds
