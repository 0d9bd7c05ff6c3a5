"""Import the packages that only some features need."""

from importlib import import_module
from typing import Any

from firth.errors import MissingPackageError


def need(module: str, purpose: str, package: str | None = None) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise missing(package or module.partition(".")[0], purpose) from error


def missing(package: str, purpose: str) -> MissingPackageError:
    return MissingPackageError(f"{purpose} needs {package}. Install it: pip install '{package}'")
