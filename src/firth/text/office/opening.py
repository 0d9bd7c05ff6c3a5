"""Hand an office file to its library, and report any damage that the library finds."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from firth.errors import FirthError, InputError
from firth.text.inputs import InputFile


@contextmanager
def opened(source: InputFile, what: str) -> Iterator[BytesIO]:
    """The file in memory. These libraries have no one exception for a damaged file."""
    with source.open() as file:
        content = BytesIO(file.read())
    try:
        yield content
    except (FirthError, MemoryError, Warning):
        raise
    except Exception as error:
        reason = str(error).replace(repr(content), source.name)
        raise InputError(
            f"{source.name} is damaged, has a password, or is not {what}: {reason}"
        ) from error
