"""What kind of file a name or its first bytes show, and what to do about one that is not text."""

import re

from firth.storage.compression import suffixes
from firth.text import smart

_FORMATS = {
    "csv": "csv",
    "tsv": "tsv tab",
    "jsonl": "jsonl ndjson json",
    "parquet": "parquet pq",
    "workbook": "xlsx xlsm xlsb xls ods",
    "docx": "docx",
    "pdf": "pdf",
    "conll": "conllu conllx conllup",
    "vertical": "vrt vert",
    "xml": "xml tei nxml alto",
    "html": "html htm xhtml hocr",
    "subtitles": "srt vtt",
}
FORMAT_OF = {f".{suffix}": name for name, each in _FORMATS.items() for suffix in each.split()}
# In a folder, these are read only on request. For other formats a suffix is enough.
OFFICE = ("workbook", "docx", "pdf")
PLAIN = {".txt", ".text", ".md"}

_PDF = "a PDF", "Pass --format=pdf"
_DOCUMENT = "a formatted document", "Save it as plain text (.txt) or as a Word file (.docx)"
_WORKBOOK = "a workbook or a statistics file", "Save it as CSV, and name the text with --column"
_ARCHIVE = "an archive that Firth does not open", "Unpack it, and give the folder"
_MEDIA = "an image, a sound or a video", "Firth reads text, tables, markup and office files"
_OFFICE = "an archive, a workbook or a Word file", "Name it .zip, or pass --format"
_PACKED = "compressed", "Unpack it, or give it its suffix: .gz, .bz2, .xz or .zst"
BINARY = "not text", _MEDIA[1]

_BY_SUFFIX = {
    f".{suffix}": advice
    for advice, names in (
        (_PDF, "pdf ps"),
        (_DOCUMENT, "doc docx odt rtf pages epub mobi ppt pptx odp"),
        (_WORKBOOK, "xls xlsx xlsm xlsb ods numbers sav dta rds rdata"),
        (_ARCHIVE, "tar tgz 7z rar"),
        (_MEDIA, "png jpg jpeg gif tif tiff bmp webp heic svg ico mp3 wav ogg flac mp4 mov avi"),
    )
    for suffix in names.split()
}
_BY_START = {
    b"%PDF-": _PDF,
    b"{\\rtf": _DOCUMENT,
    b"PK\x03\x04": _OFFICE,
    b"\xd0\xcf\x11\xe0": ("a workbook or a Word file", "Save it as CSV or as plain text"),
    b"\x89PNG": _MEDIA,
    b"\xff\xd8\xff": _MEDIA,
    b"\x1f\x8b": _PACKED,
    b"BZh91AY": _PACKED,
    b"\xfd7zXZ": _PACKED,
    b"\x28\xb5\x2f\xfd": _PACKED,
    b"PAR1\x15": ("a Parquet file", "Pass --format=parquet"),
}


# What the start of a text shows. For those marked by line, most of its lines must match.
_STARTS = {
    "html": re.compile(
        r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*<(?:!doctype html|html|head|body)\b", re.I | re.S
    ),
    "smart": smart.START,
    "subtitles": re.compile(r"\s*(?:WEBVTT\b|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->)"),
    "conll": re.compile(r"#\s*global\.columns\s*="),
    "vertical": re.compile(r"<!--\s*#vrt "),
}
_LINES = {
    "conll": re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){5,}$"),
    "vertical": re.compile(
        r"\S+(?:(?:\t\S+)?\t[A-Z$.,:][^\s]{0,15}(?:\t\S+){0,3}"
        r"| [A-Z$.,:()'\"]{1,5}(?: \S+){0,2})\s*$"
    ),
}
_TAG = re.compile(r"\S+(?:/[^\s/]{1,12}|_[A-Z$.,:][^\sa-z_]{0,11})$")
_ELEMENT = re.compile(r"\s*<(?:\?xml|!--|!DOCTYPE|[A-Za-z][\w:.-]*[\s>])")
NAMES = {
    "html": "HTML",
    "xml": "XML",
    "subtitles": "subtitles",
    "smart": "a test collection in the SMART layout",
    "conll": "CoNLL",
    "vertical": "annotated text with one token on each line",
    "tagged": "text with a tag on each word",
}
SAMPLE = 8192


def looks_like(text: str) -> str | None:
    """The format that the start of a file seems to have, if it is not plain text."""
    text = text[:SAMPLE].removeprefix("\ufeff")
    if found := [name for name, pattern in _STARTS.items() if pattern.match(text)]:
        return found[0]
    lines = [line for line in text.splitlines() if line.strip() and line[0] not in "#<"]
    for name, pattern in _LINES.items():
        if _mostly(pattern, lines):
            return name
    if _ELEMENT.match(text) and ("</" in text or text.lstrip().startswith("<?xml")):
        return "xml"
    words = [word for word in text.split() if word not in "[]" and word.strip("=")]
    return "tagged" if _mostly(_TAG, words) and "://" not in text[:200] else None


def _mostly(pattern: re.Pattern[str], items: list[str]) -> bool:
    return len(items) > 2 and sum(bool(pattern.match(each)) for each in items) > 0.8 * len(items)


def foreign_name(name: str) -> tuple[str, str] | None:
    """What the file is and what to do about it, if its name shows that it is not text."""
    return _BY_SUFFIX.get(suffixes(name)[0])


def foreign_start(start: bytes) -> tuple[str, str] | None:
    return next((advice for magic, advice in _BY_START.items() if start.startswith(magic)), None)
