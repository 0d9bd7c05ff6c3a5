"""What kind of file a name or its first bytes show, and what to do about one that is not text."""

from firth.storage.compression import suffixes

TABLES = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
}
PLAIN = {".txt", ".text", ".md"}

_PDF = "a PDF", "Save its text as a .txt file"
_DOCUMENT = "a formatted document", "Save it as plain text (.txt)"
_WORKBOOK = "a workbook or a statistics file", "Save it as CSV, and name the text with --column"
_ARCHIVE = "an archive that Firth does not open", "Unpack it, and give the folder"
_MEDIA = "an image, a sound or a video", "Firth reads text, CSV, JSON lines and Parquet"
_OFFICE = "an archive, a workbook or a Word file", "Name it .zip, or save it as CSV or plain text"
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


def foreign_name(name: str) -> tuple[str, str] | None:
    """What the file is and what to do about it, if its name shows that it is not text."""
    return _BY_SUFFIX.get(suffixes(name)[0])


def foreign_start(start: bytes) -> tuple[str, str] | None:
    return next((advice for magic, advice in _BY_START.items() if start.startswith(magic)), None)
