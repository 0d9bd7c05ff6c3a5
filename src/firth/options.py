"""The keywords that each function takes, for type checkers and editors, and their checking.

Defaults, ranges and meanings are in `settings.py`.
"""

import os
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypedDict

from firth.errors import SettingError, suggest, warn
from firth.files import read_words
from firth.progress import ProgressCallback
from firth.settings import Function, Settings, flag
from firth.storage.layout import PathLike

if TYPE_CHECKING:
    from firth.models.base import Model

Corpus = PathLike | Iterable[os.PathLike[str]] | Iterable[str] | Iterable[Iterable[str]]


class RunOptions(TypedDict, total=False):
    threads: int | None
    progress: ProgressCallback | None
    memory: str | int | None
    temp_dir: PathLike | None


class ReadOptions(TypedDict, total=False):
    encoding: str
    encoding_errors: str
    documents: str
    sentences: bool
    column: str | None
    format: str | None
    separator: str | None
    raw_quotes: bool
    exclude: str | Iterable[str] | None
    strip: str | Iterable[str] | None


class TextOptions(ReadOptions, total=False):
    split: str
    keep_case: bool
    turkish: bool
    keep_hyphens: bool
    drop_numbers: bool
    stop_words: PathLike | Iterable[str] | None
    pattern: str | None
    item_separator: str | None
    phrase_list: PathLike | Iterable[str] | None
    tokenizer: Callable[[str], Iterable[str]] | None


class _WordOptions(TextOptions, RunOptions, total=False):
    min_count: int | None
    max_words: int | None
    vocab: PathLike | Iterable[str] | None


class MergeOptions(RunOptions, total=False):
    min_count: int | None
    max_words: int | None


class CountOptions(_WordOptions, total=False):
    scheduler: Any
    phrases: bool
    phrase_threshold: float
    phrase_min_count: int
    adjacent: bool
    keep_rare: bool
    window: int
    weighting: str
    decay: float
    sides: str
    oov: str
    baskets: bool
    max_basket: int


class DocumentOptions(_WordOptions, total=False):
    min_df: int
    max_df: float
    presence: bool
    id_column: str | None


class TfidfOptions(RunOptions, total=False):
    scheme: str
    unit_length: bool
    k1: float
    b: float


class PmiOptions(RunOptions, total=False):
    alpha: float
    shift: float
    add_k: float
    subsample: float
    adjacent_weight: float
    row_power: float


class _VectorOptions(RunOptions, total=False):
    dim: int
    seed: int


class SvdOptions(_VectorOptions, total=False):
    power: float
    solver: str
    tolerance: float
    oversample: int
    n_iter: int
    device: Any


class GloveOptions(_VectorOptions, total=False):
    epochs: int
    x_max: float
    weight_power: float
    learning_rate: float
    min_improvement: float | None
    use: str
    init: "Model | PathLike | None"
    resume: "Model | PathLike | None"
    checkpoint: PathLike | None
    checkpoint_every: int


class TrainOptions(CountOptions, PmiOptions, SvdOptions, GloveOptions, total=False):
    method: str
    measure: str
    recipe: str
    subwords: bool
    subword_weight: float
    min_n: int
    max_n: int


class IndexOptions(DocumentOptions, TfidfOptions, SvdOptions, total=False):
    pass


class UpdateOptions(ReadOptions, RunOptions, total=False):
    epochs: int
    scheduler: Any
    device: Any


class ConcordanceOptions(TextOptions, RunOptions, total=False):
    window: int
    sides: str


class CompareOptions(TextOptions, RunOptions, total=False):
    by: str | None
    fields: str | None
    period: int | None
    unit: str | None
    min_uses: int
    permutations: int
    window: int
    dim: int
    min_count: int
    seed: int


class StabilityOptions(TrainOptions, total=False):
    unit: str | None
    fields: str | None


class EmbedOptions(ReadOptions, RunOptions, total=False):
    id_column: str | None


def accept(options: Mapping[str, Any], groups: Iterable[type[Settings]], by: str) -> dict[str, Any]:
    """Refuse options that none of the groups has, and read word lists that are given as files."""
    specs = {spec.name: spec for group in groups for spec in fields(group)}
    accepted = dict(options)
    for name, value in options.items():
        if name not in specs:
            raise SettingError(f"{by} has no option {name!r}.{suggest(name, list(specs))}")
        kind = specs[name].metadata["kind"]
        if kind is Function and value is not None:
            if not callable(value):
                raise SettingError(f"{name} must be a function; it is {value!r:.60}.")
            accepted[name] = Function.of(value)
        elif kind in (list, tuple):
            if isinstance(value, str | os.PathLike):
                accepted[name] = read_words(value) if kind is list else [os.fspath(value)]
            elif isinstance(value, Iterable):
                accepted[name] = sorted(value, key=str) if isinstance(value, Set) else list(value)
    return accepted


def warn_of_windows(given: Mapping[str, Any], baskets: bool) -> None:
    idle = [
        flag(name) for name in ("window", "weighting", "decay", "sides", "oov") if name in given
    ]
    if baskets and idle:
        warn(f"A basket has no window, so {', '.join(idle)} has no effect.")


def warn_of_idle(given: Mapping[str, Any], settings: Settings) -> None:
    """Say so when an option was changed that the other settings leave without effect."""
    for spec in fields(settings):
        changed = spec.name in given and getattr(settings, spec.name) != spec.default
        if changed and spec.metadata["needs"]:
            other, values = spec.metadata["needs"]
            if getattr(settings, other) not in values:
                needed = flag(other) + ("" if values[0] is True else f" {values[0]}")
                warn(f"{flag(spec.name)} has no effect without {needed}.")
