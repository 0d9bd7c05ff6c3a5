# Written by tools/generate.py from the source. Do not edit.
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from os import PathLike
from typing import Any, Literal, TypeAlias

from firth import plot as plot
from firth import sklearn as sklearn
from firth import textbook as textbook
from firth.studies.study import Study as _Study
from firth.api.preview import Preview as Preview
from firth.data.counts import Counts as Counts
from firth.data.table import Table as Table
from firth.engines.progress import Progress as Progress
from firth.errors import (
    FirthError as FirthError, SettingError as SettingError, InputError as InputError,
    UnknownWordError as UnknownWordError, MissingPackageError as MissingPackageError,
    ClusterError as ClusterError, StorageError as StorageError, FirthWarning as FirthWarning
)
from firth.models.adapted import AdaptedModel as AdaptedModel
from firth.models.base import Model as Model
from firth.models.glove import GloveModel as GloveModel
from firth.models.shrunk import ShrunkModel as ShrunkModel
from firth.models.svd import SvdModel as SvdModel
from firth.models.weat import Weat as Weat
from firth.results.contract import Result as Result
from firth.results.explanations import (
    Explanation as Explanation, Contribution as Contribution, Trace as Trace, Part as Part,
    Source as Source
)
from firth.results.matches import Matched as Matched
from firth.results.rows import (
    Neighbour as Neighbour, Associate as Associate, Completion as Completion,
    Projection as Projection, Dimension as Dimension, Collocate as Collocate,
    Departure as Departure, Line as Line, Phrase as Phrase, Hit as Hit, Match as Match,
    Term as Term, DocumentVectors as DocumentVectors
)
from firth.results.scores import (
    PairScore as PairScore, AnalogyScore as AnalogyScore, CategoryScore as CategoryScore,
    SearchScore as SearchScore
)
from firth.search.index import Index as Index
from firth.studies.compare.change import Change as Change, ChangeSize as ChangeSize
from firth.studies.compare.result import Comparison as Comparison
from firth.studies.corpus.groups import Group as Group
from firth.studies.evidence import Evidence as Evidence, Distinctive as Distinctive
from firth.studies.frequency.keyness import Keyness as Keyness, KeyWord as KeyWord
from firth.studies.frequency.rates import Rates as Rates, Rate as Rate
from firth.studies.measure.axes import Pole as Pole, Seed as Seed
from firth.studies.measure.result import Measurement as Measurement
from firth.studies.measure.rows import (
    Baseline as Baseline, Lean as Lean, Difference as Difference, Trend as Trend,
    GroupWeat as GroupWeat, Coefficient as Coefficient, Fitted as Fitted, Similarity as Similarity,
    Contrast as Contrast
)
from firth.studies.regress.result import (
    Regression as Regression, Effect as Effect, Example as Example, Influence as Influence
)
from firth.studies.senses.result import (
    Senses as Senses, Sense as Sense, SenseShare as SenseShare, SenseUse as SenseUse
)
from firth.studies.stability import (
    Stability as Stability, Interval as Interval, Persistence as Persistence
)
from firth.studies.study import UseVectors as UseVectors

__version__: str

_Path: TypeAlias = str | PathLike[str]
_Corpus: TypeAlias = _Path | Iterable[PathLike[str]] | Iterable[str] | Iterable[Iterable[str]]

# Each of these stands for whichever of its bases the call returns.
class _Trained(SvdModel, GloveModel, AdaptedModel, ShrunkModel):
    stored: Any
class _Saved(_Trained, Index, Counts, Table):  # type: ignore[misc]
    def __getitem__(self, key: Any) -> Any: ...

def train(
    corpus: _Corpus | Counts, *, like: Model | _Path | None = None, counts: bool = True,
    method: Literal["svd", "glove"] = "svd", recipe: Literal["tuned", "plain"] = "tuned",
    encoding: str = "utf-8", encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, sentences: bool = False, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, phrases: bool = False,
    phrase_threshold: float = 0.5, phrase_min_count: int = 10, min_count: int | None = None,
    max_words: int | None = None, vocab: _Path | Iterable[str] | None = None, window: int = 10,
    weighting: Literal["uniform", "harmonic", "linear", "exponential"] = "harmonic",
    decay: float = 0.5, sides: Literal["both", "left", "right"] = "both",
    oov: Literal["keep", "drop"] = "keep", baskets: bool = False, max_basket: int = 2000,
    adjacent: bool = True, keep_rare: bool = False,
    measure: Literal["ppmi", "pmi", "soft"] = "soft", alpha: float = 0.6, shift: float = 1.0,
    add_k: float = 0.0, subsample: float = 1e-05, adjacent_weight: float = 0.85,
    row_power: float = 0.1, dim: int | None = None, power: float | None = None,
    solver: Literal["auto", "lanczos", "randomized", "dense"] = "auto",
    tolerance: float | None = None, oversample: int = 10, n_iter: int = 2, seed: int = 0,
    core: int = 20000, denoise: float | None = None, subwords: bool = False,
    subword_weight: float = 3.0, min_n: int = 3, max_n: int = 6, prior: Any = None,
    prior_strength: float = 80.0, epochs: int = 15, x_max: float = 10.0, weight_power: float = 0.75,
    learning_rate: float = 0.15, min_improvement: float | None = None,
    use: Literal["sum", "word", "context"] = "sum", init: Any = None, resume: Any = None,
    checkpoint: _Path | None = None, checkpoint_every: int = 1, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None, scheduler: Any = None, device: Any = None
) -> _Trained | Any:
    """Turn a corpus into word vectors.

    It counts which words occur together, reweights the counts and compresses them. The defaults are
    a tuned recipe, which may improve in later releases. An option marked "svd only" or "glove only"
    belongs to that `method`.

    Args:
        corpus: A path to a text file, table, folder or glob; or an iterable of strings, one for
            each document, of token lists, or of `Path` objects; or a pandas Series or data frame.
            It may also be `Counts`, or a saved folder that holds them.
        like: A model, or its path, whose settings replace the defaults below.
        counts: With False the model has only its vectors, and the SVD never holds all the counts,
            which spares a large text most of its memory and disk.
        method: How counts become vectors. [default: svd]
        recipe: Start from the tuned defaults, or from the textbook's. [default: tuned]
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        sentences: Stop windows at the ends of sentences too.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        phrases: Find collocations, and join them as in new_york.
        phrase_threshold: Lowest normalised PMI of a phrase, from -1 to 1. [default: 0.5]
        phrase_min_count: Fewest occurrences of a phrase. [default: 10]
        min_count: Leave out words that occur fewer times than this. [default: 5, or 0 with
            `vocab`]
        max_words: Keep only this many of the commonest words.
        vocab: Count only these words. Give a list, or a file with one on each line.
        window: How many words on each side are a word's context. [default: 10]
        weighting: How a pair's weight falls with its distance. [default: harmonic]
        decay: The rate at which exponential weights fall. [default: 0.5]
        sides: Which sides are counted. [default: both]
        oov: Whether a word outside the vocabulary keeps its place. [default: keep]
        baskets: Count two items once for each document that holds both, in any order.
        max_basket: Leave out baskets with more distinct items. [default: 2000]
        adjacent: Also count the word before and the word after, separately. [default: True;
            glove: False]
        keep_rare: Store the text's tokens too, which makes a merge or an update exact.
        measure: How counts are reweighted: positive, plain or soft PMI. [svd only; default:
            soft]
        alpha: Exponent that smooths context counts. [svd only; default: 0.6]
        shift: Subtract log(shift) from PMI. [svd only; default: 1.0]
        add_k: Add this to every count before PMI. [svd only; default: 0.0]
        subsample: Weigh down words above this share of the text; 0 is off. [svd only; default:
            1e-05]
        adjacent_weight: Weight of the columns for adjacent words; 0 leaves them out. [svd only;
            default: 0.85]
        row_power: Multiply a word's row by its frequency to this power. [svd only; default:
            0.1]
        dim: The number of dimensions of a vector. [default: 25 to 300, by the size of the text;
            glove: 100]
        power: Scale by the singular values to this power. [svd only; default: 0 with `denoise`,
            or else by `dim`]
        solver: How the SVD is computed; auto is lanczos, or dense for a small table. [svd only;
            default: auto]
        tolerance: The relative residual at which Lanczos stops. [svd only; default: 0.15 for a
            core, or else 0.01, or 0.0001 for a small table]
        oversample: Extra columns of the randomized solver. [svd only; default: 10]
        n_iter: Power iterations of the randomized solver. [svd only; default: 2]
        seed: Seed of the random start. [default: 0]
        core: Solve the SVD on this many common words, and project the others onto it; 0 solves
            all. [svd only; default: 20000]
        denoise: Weigh each dimension by the share of it that is signal, to this power; 0 is
            off. [svd only; default: 1, unless `power` is given]
        subwords: Use spelling too, which gives unseen words a vector. [svd only]
        subword_weight: Weight of the vector that spelling predicts. [svd only; default: 3.0]
        min_n: Characters in the shortest n-gram. [svd only; default: 3]
        max_n: Characters in the longest n-gram. [svd only; default: 6]
        prior: Pretrained vectors for rare words to lean on: hf:NAME on the Hugging Face hub, a
            model, or a vector file. [svd only]
        prior_strength: The number of uses at which a word's text counts as much as its prior.
            [svd only; default: 80.0]
        epochs: The number of passes over the counts. [glove only; default: 15]
        x_max: The count from which a pair has full weight. [glove only; default: 10.0]
        weight_power: The exponent of GloVe's weighting function. [glove only; default: 0.75]
        learning_rate: AdaGrad's first step size. [glove only; default: 0.15]
        min_improvement: Stop once an epoch lowers the cost by this share or less. [glove only]
        use: Answer with word vectors, context vectors, or their sum. [glove only; default: sum]
        init: A model, or its path, whose vectors GloVe starts from. [glove only]
        resume: A checkpoint or GloVe model whose run is continued. [glove only]
        checkpoint: Save the run in this folder as it goes. [glove only]
        checkpoint_every: The number of epochs between checkpoints. [glove only; default: 1]
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.
        scheduler: Run on the Dask cluster at this address.
        device: Run the SVD on a PyTorch device, such as cuda. [svd only]

    Returns:
        An `SvdModel`; a `GloveModel` with `method="glove"`; or an `AdaptedModel` with `prior`.

    Example:
        >>> model = firth.train("corpus.txt", window=5, phrases=True)
        >>> neighbours = model.similar("coffee")
        >>> model.save("model")
    """
def load(
    path: _Path, *, tokenizer: Callable[[str], Iterable[str]] | None = None,
    encoding: str = "utf-8", encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    max_words: int | None = None
) -> _Saved | Any:
    """Open a saved folder, or another program's vector file.

    A folder's arrays are memory-mapped, so it opens at once.

    Args:
        path: The path or URL of a saved folder, or of a vector file: word2vec's, GloVe's,
            fastText's, a table, or any that `export` writes.
        tokenizer: The function that the model was trained with, which a folder cannot hold.
        encoding: The encoding of a vector file's words.
        encoding_errors: What to do with bytes of a vector file that do not decode.
        max_words: Read only this many rows of a vector file.

    Returns:
        The `Model`, `Counts`, `Table` or `Index` that was saved.

    Example:
        >>> neighbours = firth.load("model").similar("coffee")
    """
def update(
    model: Model | Index | _Path, corpus: _Corpus | None, *, remove: str | Iterable[str | int] = (),
    replace: bool = False, rebuild: bool = False, dim: int | None = None,
    prior: Model | _Path | None = None, encoding: str | None = None,
    encoding_errors: Literal["strict", "replace", "ignore"] | None = None,
    documents: Literal["auto", "line", "paragraph", "file"] | None = None,
    keep_licence: bool | None = None, split_at: str | None = None, sentences: bool | None = None,
    column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool | None = None, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] | None = None,
    pos: str | Iterable[str] | None = None, keep_pos: bool | None = None,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None, id_column: str | None = None,
    epochs: int | None = None, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None, scheduler: Any = None, device: Any = None
) -> _Saved | Any:
    """Add new text to a model, or change an index's documents. The old text is not needed.

    A model's new vectors face the same way as the old ones, so the two can be compared. Words that
    now reach `min_count` are admitted; `merge` says what pruning costs them. In an index, a new
    document replaces one that has its id, and one that fails the index's `where` is removed.

    Args:
        model: A model that has its counts, an index, or the path of either.
        corpus: The new text, in any form that `train` takes. For an index it may be None.
        remove: The ids of documents to remove from an index.
        replace: In an index, let a file replace one of the same name from another folder.
        rebuild: Solve an index's space afresh, from what the index stores.
        dim: An SVD model's number of dimensions. By default it keeps one that it was given, and
            otherwise follows the size of the text.
        prior: The model's prior, if it is no longer where it was in training.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: the model's]
        encoding_errors: What to do with bytes that do not decode. [default: the model's]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: the model's]
        keep_licence: Read the header and the licence of a Project Gutenberg file too. [default:
            the model's]
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'. [default: the model's]
        sentences: Stop windows at the ends of sentences too. [default: the model's]
        column: The column of a table that holds the text. Several make one document. [default:
            the model's]
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3. [default: the model's]
        separator: The character between a table's cells. [default: the model's]
        raw_quotes: Treat quotation marks in a table as ordinary text. [default: the model's]
        sheet: The sheet of a workbook to read, if not the first visible. [default: the model's]
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
            [default: the model's]
        token: What to count of an annotated word. [default: the model's]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'. [default: the
            model's]
        keep_pos: Join each word to its part of speech, as in run_verb. [default: the model's]
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
            [default: the model's]
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
            [default: the model's]
        metadata: A table with a row for each file, whose columns become the file's fields.
            [default: the model's]
        metadata_key: The column of that table that names the files. [default: the model's]
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's. [default: the model's]
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
            [default: the model's]
        exclude: Skip the files and folders that match a pattern, such as '*.md'. [default: the
            model's]
        strip: Before tokenising, remove what a regular expression matches. [default: the
            model's]
        id_column: The column of a table that names each document. [default: the model's]
        epochs: The number of passes over the counts. [default: the model's]
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.
        scheduler: Run on the Dask cluster at this address.
        device: Run the SVD on a PyTorch device, such as cuda.

    Returns:
        A new model or index, of the old and the new text together.

    Example:
        >>> newer = firth.update("model", ["coffee and tea"])
    """
def merge(
    counts: Iterable[Counts | Model | _Path], *, min_count: int | None = None,
    max_words: int | None = None, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None
) -> Counts:
    """Add up the counts of different texts.

    A word that one part pruned has lost its pairs there, unless that part has `keep_rare`. A
    warning then says how much is lost, and `corpus` has `incomplete_words` and `incomplete_tokens`.

    Args:
        counts: `Counts`, models or saved folders, with the same window, weights and tokeniser.
        min_count: Leave out words that occur fewer times than this. [default: the parts'
            largest]
        max_words: Keep only this many of the commonest words.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        `Counts` under the strictest pruning of the parts, unless options say otherwise.

    Example:
        >>> parts = [firth.count([text], min_count=1) for text in ("hot tea", "hot coffee")]
        >>> both = firth.merge(parts)
    """
def count(
    corpus: _Corpus, *, recipe: Literal["plain", "tuned"] = "plain", encoding: str = "utf-8",
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, sentences: bool = False, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, phrases: bool = False,
    phrase_threshold: float = 0.5, phrase_min_count: int = 10, min_count: int | None = None,
    max_words: int | None = None, vocab: _Path | Iterable[str] | None = None, window: int = 5,
    weighting: Literal["uniform", "harmonic", "linear", "exponential"] = "uniform",
    decay: float = 0.5, sides: Literal["both", "left", "right"] = "both",
    oov: Literal["keep", "drop"] = "keep", baskets: bool = False, max_basket: int = 2000,
    adjacent: bool = False, keep_rare: bool = False, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None, scheduler: Any = None
) -> Counts:
    """Count how often words occur near each other.

    Args:
        corpus: Text in any form that `train` takes.
        recipe: With "tuned", count as `train` does, and not by the textbook defaults below.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        sentences: Stop windows at the ends of sentences too.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        phrases: Find collocations, and join them as in new_york.
        phrase_threshold: Lowest normalised PMI of a phrase, from -1 to 1. [default: 0.5]
        phrase_min_count: Fewest occurrences of a phrase. [default: 10]
        min_count: Leave out words that occur fewer times than this. [default: 5, or 0 with
            `vocab`]
        max_words: Keep only this many of the commonest words.
        vocab: Count only these words. Give a list, or a file with one on each line.
        window: How many words on each side are a word's context. [default: 5]
        weighting: How a pair's weight falls with its distance. [default: uniform]
        decay: The rate at which exponential weights fall. [default: 0.5]
        sides: Which sides are counted. [default: both]
        oov: Whether a word outside the vocabulary keeps its place. [default: keep]
        baskets: Count two items once for each document that holds both, in any order.
        max_basket: Leave out baskets with more distinct items. [default: 2000]
        adjacent: Also count the word before and the word after, separately.
        keep_rare: Store the text's tokens too, which makes a merge or an update exact.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.
        scheduler: Run on the Dask cluster at this address.

    Returns:
        `Counts` with a row and a column for each word.

    Example:
        >>> counts = firth.count("corpus.txt", window=2)
        >>> together = counts["coffee", "tea"]
    """
def ppmi(
    counts: Any, *, alpha: float = 1.0, shift: float = 1.0, add_k: float = 0.0,
    subsample: float = 0.0, adjacent_weight: float = 0.0, row_power: float = 0.0,
    threads: int | None = None, progress: Callable[[Any], object] | None = None,
    memory: str | int | None = None, temp_dir: _Path | None = None
) -> Table:
    """Reweight counts by positive pointwise mutual information.

    Args:
        counts: `Counts`, or a dense or sparse matrix of counts.
        alpha: Exponent that smooths context counts. [default: 1.0]
        shift: Subtract log(shift) from PMI. [default: 1.0]
        add_k: Add this to every count before PMI. [default: 0.0]
        subsample: Weigh down words above this share of the text; 0 is off. [default: 0.0]
        adjacent_weight: Weight of the columns for adjacent words; 0 leaves them out. [default:
            0.0]
        row_power: Multiply a word's row by its frequency to this power. [default: 0.0]
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A `Table` of max(0, log(p(w, c) / (p(w) p(c)))).

    Example:
        >>> table = firth.ppmi(firth.count("corpus.txt"), alpha=0.75)
    """
def pmi(
    counts: Any, *, alpha: float = 1.0, shift: float = 1.0, add_k: float = 0.0,
    subsample: float = 0.0, adjacent_weight: float = 0.0, row_power: float = 0.0,
    threads: int | None = None, progress: Callable[[Any], object] | None = None,
    memory: str | int | None = None, temp_dir: _Path | None = None
) -> Table:
    """Reweight counts by pointwise mutual information, negative values included.

    Args:
        counts: `Counts`, or a dense or sparse matrix of counts.
        alpha: Exponent that smooths context counts. [default: 1.0]
        shift: Subtract log(shift) from PMI. [default: 1.0]
        add_k: Add this to every count before PMI. [default: 0.0]
        subsample: Weigh down words above this share of the text; 0 is off. [default: 0.0]
        adjacent_weight: Weight of the columns for adjacent words; 0 leaves them out. [default:
            0.0]
        row_power: Multiply a word's row by its frequency to this power. [default: 0.0]
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A `Table`. An unseen pair is not stored: `table[word, context]` is -inf for it.

    Example:
        >>> table = firth.pmi([[3, 1], [1, 3]])
    """
def soft_pmi(
    counts: Any, *, alpha: float = 1.0, shift: float = 1.0, add_k: float = 0.0,
    subsample: float = 0.0, adjacent_weight: float = 0.0, row_power: float = 0.0,
    threads: int | None = None, progress: Callable[[Any], object] | None = None,
    memory: str | int | None = None, temp_dir: _Path | None = None
) -> Table:
    """Reweight counts by soft PMI, which follows PPMI but has no corner at 0.

    Args:
        counts: `Counts`, or a dense or sparse matrix of counts.
        alpha: Exponent that smooths context counts. [default: 1.0]
        shift: Subtract log(shift) from PMI. [default: 1.0]
        add_k: Add this to every count before PMI. [default: 0.0]
        subsample: Weigh down words above this share of the text; 0 is off. [default: 0.0]
        adjacent_weight: Weight of the columns for adjacent words; 0 leaves them out. [default:
            0.0]
        row_power: Multiply a word's row by its frequency to this power. [default: 0.0]
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A `Table` of log(1 + r/2), where r is the ratio inside PMI.

    Example:
        >>> table = firth.soft_pmi([[3, 1], [1, 3]])
    """
def mutual_information(
    counts: Any
) -> float:
    """Measure how much a word tells about its context, on average.

    Args:
        counts: `Counts`, or a dense or sparse matrix of counts.

    Returns:
        The sum of p(w, c) PMI(w, c), in nats.

    Example:
        >>> nats = firth.mutual_information([[3, 1], [1, 3]])
    """
def svd(
    table: Any, *, dim: int = 300, power: float = 1.0,
    solver: Literal["auto", "lanczos", "randomized", "dense"] = "auto",
    tolerance: float | None = None, oversample: int = 10, n_iter: int = 2, seed: int = 0,
    threads: int | None = None, progress: Callable[[Any], object] | None = None,
    memory: str | int | None = None, temp_dir: _Path | None = None, device: Any = None
) -> SvdModel:
    """Compress a table by its truncated singular value decomposition.

    Args:
        table: A `Table`, `Counts`, or a dense or sparse matrix.
        dim: The number of dimensions of a vector. [default: 300]
        power: Scale by the singular values to this power. [default: 1.0]
        solver: How the SVD is computed; auto is lanczos, or dense for a small table. [default:
            auto]
        tolerance: The relative residual at which Lanczos stops. [default: 0.15 for a core, or
            else 0.01, or 0.0001 for a small table]
        oversample: Extra columns of the randomized solver. [default: 10]
        n_iter: Power iterations of the randomized solver. [default: 2]
        seed: Seed of the random start. [default: 0]
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.
        device: Run the SVD on a PyTorch device, such as cuda.

    Returns:
        An `SvdModel`. A table of lower rank than `dim` gives fewer dimensions, with a warning.

    Example:
        >>> model = firth.svd(firth.ppmi(firth.count("corpus.txt")), dim=20, power=0.5)
    """
def glove(
    counts: Any, *, dim: int = 100, epochs: int = 15, x_max: float = 100.0,
    weight_power: float = 0.75, learning_rate: float = 0.15, min_improvement: float | None = None,
    use: Literal["sum", "word", "context"] = "sum", seed: int = 0, init: Any = None,
    resume: Any = None, checkpoint: _Path | None = None, checkpoint_every: int = 1,
    threads: int | None = None, progress: Callable[[Any], object] | None = None,
    memory: str | int | None = None, temp_dir: _Path | None = None
) -> GloveModel:
    """Fit GloVe vectors to counts.

    A run that is resumed gives the same bytes as one that never stopped.

    Args:
        counts: `Counts`, or a dense or sparse matrix of counts.
        dim: The number of dimensions of a vector. [default: 100]
        epochs: The number of passes over the counts. [default: 15]
        x_max: The count from which a pair has full weight. [default: 100.0]
        weight_power: The exponent of GloVe's weighting function. [default: 0.75]
        learning_rate: AdaGrad's first step size. [default: 0.15]
        min_improvement: Stop once an epoch lowers the cost by this share or less.
        use: Answer with word vectors, context vectors, or their sum. [default: sum]
        seed: Seed of the random start. [default: 0]
        init: A model, or its path, whose vectors GloVe starts from.
        resume: A checkpoint or GloVe model whose run is continued.
        checkpoint: Save the run in this folder as it goes.
        checkpoint_every: The number of epochs between checkpoints. [default: 1]
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A `GloveModel`.

    Example:
        >>> model = firth.glove(firth.count("corpus.txt"), x_max=10, epochs=5)
    """
def index(
    corpus: _Corpus, *, using: Model | Index | _Path | None = None, encoding: str = "utf-8",
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] | None = None,
    keep_licence: bool = False, split_at: str | None = None,
    column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, min_count: int = 1,
    max_words: int | None = None, vocab: _Path | Iterable[str] | None = None, min_df: int = 1,
    max_df: float = 1.0, presence: bool = False, id_column: str | None = None,
    scheme: Literal["tfidf", "sublinear", "sklearn", "log-entropy", "bm25", "count"] = "log-entropy",
    unit_length: bool = True, k1: float = 1.2, b: float = 0.75, dim: int | None = None,
    power: float = 0.5, solver: Literal["auto", "lanczos", "randomized", "dense"] = "auto",
    tolerance: float | None = None, oversample: int = 10, n_iter: int = 2, seed: int = 0,
    ranking: Literal["hybrid", "lsa", "bm25"] = "hybrid",
    keep_columns: str | Iterable[str] | None = None, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None, device: Any = None
) -> Index:
    """Make documents searchable, by their exact words and by latent semantic analysis (LSA).

    Args:
        corpus: Text in any form that `train` takes.
        using: A word model, or its path, whose vectors are averaged in place of LSA.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto, or file for several
            files]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        min_count: Leave out words that occur fewer times than this. [default: 1]
        max_words: Keep only this many of the commonest words.
        vocab: Count only these words. Give a list, or a file with one on each line.
        min_df: Leave out words in fewer documents. [default: 1]
        max_df: Leave out words in more than this share of documents. [default: 1.0]
        presence: Count a word only once in each document.
        id_column: The column of a table that names each document.
        scheme: How a word in a document is weighted. [default: log-entropy]
        unit_length: Scale each document to length 1. [default: True]
        k1: BM25's saturation of repeated words. [default: 1.2]
        b: BM25's length normalisation, from 0 (none) to 1 (full). [default: 0.75]
        dim: The number of dimensions; 0 searches by exact words. [default: 3 times the root of
            the number of documents, up to 300]
        power: Scale by the singular values to this power. [default: 0.5]
        solver: How the SVD is computed; auto is lanczos, or dense for a small table. [default:
            auto]
        tolerance: The relative residual at which Lanczos stops. [default: 0.15 for a core, or
            else 0.01, or 0.0001 for a small table]
        oversample: Extra columns of the randomized solver. [default: 10]
        n_iter: Power iterations of the randomized solver. [default: 2]
        seed: Seed of the random start. [default: 0]
        ranking: How searches rank: by the vectors, by exact words, or by both. [default:
            hybrid]
        keep_columns: Keep this column or field, to show in hits and to filter by.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.
        device: Run the SVD on a PyTorch device, such as cuda.

    Returns:
        An `Index`.

    Example:
        >>> hits = firth.index("answers.csv", column="text", id_column="id").search("coffee")
    """
def embed(
    model: Model | Index | _Path, corpus: _Corpus, *, normalize: bool = False,
    encoding: str = "utf-8", encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] | None = None,
    keep_licence: bool = False, split_at: str | None = None,
    column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None, id_column: str | None = None,
    threads: int | None = None, progress: Callable[[Any], object] | None = None,
    memory: str | int | None = None, temp_dir: _Path | None = None
) -> DocumentVectors:
    """Make a vector for each document.

    Args:
        model: An index, into which documents are folded; a word model, whose vectors are averaged;
            or the path of either.
        corpus: Text in any form that `train` takes.
        normalize: Scale each vector to length 1, which suits most classifiers.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto, or file for several
            files]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        id_column: The column of a table that names each document.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        `DocumentVectors`, which has the ids and a float32 array.

    Example:
        >>> ids, vectors = firth.embed("model", ["coffee and tea", "the king"])
    """
def count_documents(
    corpus: _Corpus, *, encoding: str = "utf-8",
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] | None = None,
    keep_licence: bool = False, split_at: str | None = None,
    column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, min_count: int = 1,
    max_words: int | None = None, vocab: _Path | Iterable[str] | None = None, min_df: int = 1,
    max_df: float = 1.0, presence: bool = False, id_column: str | None = None,
    threads: int | None = None, progress: Callable[[Any], object] | None = None,
    memory: str | int | None = None, temp_dir: _Path | None = None
) -> Counts:
    """Count each word in each document.

    Args:
        corpus: Text in any form that `train` takes.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto, or file for several
            files]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        min_count: Leave out words that occur fewer times than this. [default: 1]
        max_words: Keep only this many of the commonest words.
        vocab: Count only these words. Give a list, or a file with one on each line.
        min_df: Leave out words in fewer documents. [default: 1]
        max_df: Leave out words in more than this share of documents. [default: 1.0]
        presence: Count a word only once in each document.
        id_column: The column of a table that names each document.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        `Counts` whose `contexts` are the documents' ids.

    Example:
        >>> counts = firth.count_documents(["coffee and tea", "tea for two"])
    """
def tfidf(
    counts: Any, *,
    scheme: Literal["tfidf", "sublinear", "sklearn", "log-entropy", "bm25", "count"] = "tfidf",
    unit_length: bool = False, k1: float = 1.2, b: float = 0.75, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None
) -> Table:
    """Reweight counts of words in documents, by default as tf log(n / df).

    Args:
        counts: The result of `count_documents`, or a matrix with a column for each document.
        scheme: How a word in a document is weighted. [default: tfidf]
        unit_length: Scale each document to length 1.
        k1: BM25's saturation of repeated words. [default: 1.2]
        b: BM25's length normalisation, from 0 (none) to 1 (full). [default: 0.75]
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A `Table`.

    Example:
        >>> table = firth.tfidf(firth.count_documents("corpus.txt"), scheme="bm25")
    """
def align(
    model: Model | _Path, target: Model | _Path, *, words: Iterable[str] | None = None
) -> _Trained | Any:
    """Rotate one model's vectors onto another's, by orthogonal Procrustes.

    No cosine within the model changes.

    Args:
        model: The model to rotate, or its path.
        target: The model to rotate it onto, or its path.
        words: Fit the rotation to these words, and not to all that both models have.

    Returns:
        The rotated model. An SVD model of the target's dimension stays one; any other keeps only
        its words and vectors.

    Example:
        >>> turned = firth.align(firth.train("corpus.txt", dim=10, window=2), "model")
    """
def shrink(
    model: Model | _Path, *, max_words: int | None = None, dim: int | None = None,
    dtype: Literal["int8", "float16", "float32"] = "int8"
) -> ShrunkModel:
    """Make a small copy of a model, with no counts.

    Args:
        model: A model, or the path of one or of a vector file.
        max_words: Keep only this many of the commonest words.
        dim: Keep this many dimensions: an SVD's first, or any other model's principal ones.
        dtype: How a number is stored. Each word's are scaled to fill that range.

    Returns:
        A `ShrunkModel`, whose `neighbours_kept` says what shrinking cost.

    Example:
        >>> firth.shrink("model", max_words=100, dtype="int8").save("small")
    """
def concordance(
    corpus: _Corpus, word: str | Mapping[str, Iterable[str]], context: str | None = None,
    n: int | None = 10, *, sort: Literal["text", "left", "right"] | None = None,
    like: Model | _Path | None = None, encoding: str = "utf-8",
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, sentences: bool = False, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, window: int = 5,
    sides: Literal["both", "left", "right"] = "both", baskets: bool = False,
    id_column: str | None = None, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None
) -> list[Line]:
    """Quote a word's uses as the text has them.

    Args:
        corpus: Text in any form that `train` takes.
        word: The word to find, a pattern such as "immigr*", several words in a row, or a list
            such as "drinks=tea,coffee".
        context: Quote only uses with this word in their window, the nearest first.
        n: The largest number of lines, or None for all.
        sort: Order the lines as in the text, or by the words to their left or right.
        like: A model, or its path, whose way of reading and whose window are used.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        sentences: Stop windows at the ends of sentences too.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        window: How many words on each side are a word's context. [default: 5]
        sides: Which sides are counted. [default: both]
        baskets: Count two items once for each document that holds both, in any order.
        id_column: The column of a table that names each document.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A list of `Line`, which is empty if the text lacks the word.

    Example:
        >>> lines = firth.concordance("corpus.txt", "coffee", n=5)
    """
def collocates(
    corpus: _Corpus, word: str | Mapping[str, Iterable[str]], n: int | None = 10, *,
    measure: Literal["logdice", "log-likelihood", "count"] = "logdice", min_pair: int = 3,
    per_position: bool = False, like: Model | _Path | None = None, encoding: str = "utf-8",
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, sentences: bool = False, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, window: int = 5,
    sides: Literal["both", "left", "right"] = "both", threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None
) -> list[Collocate]:
    """Rank the words that stand within a window of a word, from whole counts.

    Args:
        corpus: Text in any form that `train` takes.
        word: The word to find, a pattern such as "immigr*", several words in a row, or a list
            such as "drinks=tea,coffee".
        n: The largest number of collocates, or None for all.
        measure: What they are ranked by.
        min_pair: Leave out words that are found there fewer times.
        per_position: Score each count divided by the window's number of places, as NLTK does.
        like: A model, or its path, whose way of reading and whose window are used.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        sentences: Stop windows at the ends of sentences too.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        window: How many words on each side are a word's context. [default: 5]
        sides: Which sides are counted. [default: both]
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A list of `Collocate`.

    Example:
        >>> found = firth.collocates("corpus.txt", "coffee", window=4)
    """
def trace(
    model: Model | _Path, word: str, other: str | None = None, n: int | None = None, *,
    pairs: Iterable[Sequence[str]] | None = None, corpus: _Corpus | None = None,
    encoding: str | None = None,
    encoding_errors: Literal["strict", "replace", "ignore"] | None = None,
    documents: Literal["auto", "line", "paragraph", "file"] | None = None,
    keep_licence: bool | None = None, split_at: str | None = None, sentences: bool | None = None,
    column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool | None = None, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] | None = None,
    pos: str | Iterable[str] | None = None, keep_pos: bool | None = None,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None, id_column: str | None = None,
    threads: int | None = None, progress: Callable[[Any], object] | None = None,
    memory: str | int | None = None, temp_dir: _Path | None = None
) -> Trace:
    """Split the cosine of two words, or a word's score on an axis, into parts that add up to it.

    Args:
        model: A model that was made by the SVD and has its counts, or its path.
        word: The word to explain.
        other: The second word of a cosine.
        n: How many contexts and documents to list. By default, all contexts and ten documents.
        pairs: In place of `other`, the (low, high) pairs of an axis.
        corpus: The model's text. With it, the parts are also shared out among its documents.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: the model's]
        encoding_errors: What to do with bytes that do not decode. [default: the model's]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: the model's]
        keep_licence: Read the header and the licence of a Project Gutenberg file too. [default:
            the model's]
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'. [default: the model's]
        sentences: Stop windows at the ends of sentences too. [default: the model's]
        column: The column of a table that holds the text. Several make one document. [default:
            the model's]
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3. [default: the model's]
        separator: The character between a table's cells. [default: the model's]
        raw_quotes: Treat quotation marks in a table as ordinary text. [default: the model's]
        sheet: The sheet of a workbook to read, if not the first visible. [default: the model's]
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
            [default: the model's]
        token: What to count of an annotated word. [default: the model's]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'. [default: the
            model's]
        keep_pos: Join each word to its part of speech, as in run_verb. [default: the model's]
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
            [default: the model's]
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
            [default: the model's]
        metadata: A table with a row for each file, whose columns become the file's fields.
            [default: the model's]
        metadata_key: The column of that table that names the files. [default: the model's]
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's. [default: the model's]
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
            [default: the model's]
        exclude: Skip the files and folders that match a pattern, such as '*.md'. [default: the
            model's]
        strip: Before tokenising, remove what a regular expression matches. [default: the
            model's]
        id_column: The column of a table that names each document.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A `Trace`.

    Example:
        >>> why = firth.trace("model", "coffee", "tea", corpus="corpus.txt")
        >>> first = why.contexts[0], why.documents[0]
    """
def export(
    source: Model | Counts | Table | Index, path: _Path, *,
    format: Literal["word2vec", "word2vec-binary", "glove", "csv", "parquet", "npz", "projector", "mtx", "sentence-transformers"] | None = None,
    what: Literal["vectors", "counts", "table"] | None = None, max_words: int | None = None,
    replace_spaces: str | None = None, force: bool = False
) -> list[_Path]:
    """Write vectors, counts or a reweighted table for other programs.

    Args:
        source: A model, counts, a table or an index.
        path: The file to write. A further .gz, .bz2, .xz or .zst compresses it. For the
            format "sentence-transformers" it is a folder.
        format: The file's format. By default its suffix says.
        what: The part to write. By default it is whichever `source` is.
        max_words: Write only the rows of this many of the commonest words.
        replace_spaces: Write this for white space in a word, where the format cannot hold it.
        force: Replace a file that exists.

    Returns:
        The paths of the files that were written.

    Example:
        >>> paths = firth.export(firth.load("model"), "vectors.bin")
    """
def preview(
    corpus: _Corpus, *, like: Model | _Path | None = None, encoding: str = "utf-8",
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None
) -> Preview:
    """Show how a corpus would be read, without training.

    It reads about half a million characters.

    Args:
        corpus: Text in any form that `train` takes.
        like: A model, or its path, whose way of reading is used.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.

    Returns:
        A `Preview`.

    Example:
        >>> tokens = firth.preview("corpus.txt", drop_numbers=True).documents
    """
def compare(
    *corpora: _Corpus | Mapping[str, _Corpus], groups: Iterable[object] = (),
    breaks: Iterable[float | str | date] = (),
    targets: str | Iterable[str] | Mapping[str, Iterable[str]] = (),
    using: Model | _Path | None = None, unit: str | None = None,
    missing: str | float | Iterable[str | float] | None = None,
    by: str | Iterable[str] | None = None, period: float | str | None = None, window: int = 10,
    dim: int = 100, min_count: int = 5, min_uses: int = 20, permutations: int = 2000, seed: int = 0,
    encoding: str = "utf-8", encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, sentences: bool = False, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None
) -> Comparison:
    """Test each word for a change of use between groups of text.

    Args:
        corpora: A corpus for each group, or one dictionary of them by name; or one corpus, whose
            groups come from `by` or `fields`.
        groups: Compare only these groups, in this order.
        breaks: Start a period at each of these years, numbers or dates.
        targets: Report only these words, patterns, phrases or lists, so that q allows only for
            their tests.
        using: A model, or its path, whose vectors give the space. By default the text gives it.
        unit: The independent unit of text: document, file, or a column or field. With auto, it
            is chosen from the data. [default: auto]
        missing: A value that marks a group or covariate as missing, besides blanks and NA, such
            as -9 or -9,-8. With none, only blanks do.
        by: The column or field that holds each document's group. Several are crossed.
        period: Put years or numbers into periods this long, or dates into a day, week, month or
            quarter.
        window: How many words on each side describe a use. [default: 10]
        dim: Largest dimension of the shared space. [default: 100]
        min_count: Leave out contexts that occur fewer times. [default: 5]
        min_uses: Compare a word in the groups that use it this often. [default: 20]
        permutations: Largest number of permutations for each word. [default: 2000]
        seed: Seed of the permutations. [default: 0]
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        sentences: Stop windows at the ends of sentences too.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A `Comparison`.

    Example:
        >>> found = firth.compare({"early": "corpus.txt", "late": "corpus.txt"})
        >>> first = found.words[0]
    """
def keyness(
    *corpora: _Corpus | Mapping[str, _Corpus], groups: Iterable[object] = (),
    breaks: Iterable[float | str | date] = (),
    targets: str | Iterable[str] | Mapping[str, Iterable[str]] = (), unit: str | None = None,
    missing: str | float | Iterable[str | float] | None = None,
    by: str | Iterable[str] | None = None, period: float | str | None = None,
    weights: str | None = None, min_uses: int = 20, encoding: str = "utf-8",
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None
) -> Keyness:
    """Rank words by how much more often each group uses them than the other groups do.

    Intervals and tests allow for the unit, so a word that one book or one speaker repeats is not
    taken for a word of the group. It trains no vectors.

    Args:
        corpora: A corpus for each group, or one dictionary of them by name; or one corpus, whose
            groups come from `by` or `fields`.
        groups: Compare only these groups, in this order.
        breaks: Start a period at each of these years, numbers or dates.
        targets: Test only these words, patterns, phrases or lists.
        unit: The independent unit of text: document, file, or a column or field. With auto, it
            is chosen from the data. [default: auto]
        missing: A value that marks a group or covariate as missing, besides blanks and NA, such
            as -9 or -9,-8. With none, only blanks do.
        by: The column or field that holds each document's group. Several are crossed.
        period: Put years or numbers into periods this long, or dates into a day, week, month or
            quarter.
        weights: The column of the documents' sampling weights.
        min_uses: Compare a word in the groups that use it this often. [default: 20]
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A `Keyness`.

    Example:
        >>> found = firth.keyness("answers.csv", column="text", by="party")
        >>> first = found.words[0]
    """
def measure(
    *corpora: _Corpus | Mapping[str, _Corpus], low: str | Iterable[str] = (),
    high: str | Iterable[str] = (), words: str | Iterable[str] | Mapping[str, Iterable[str]] = (),
    near: str | Iterable[str] = (), neighbours: int | None = None, formula: str | None = None,
    sets: Mapping[str, Iterable[str]] | None = None, second_low: str | Iterable[str] = (),
    second_high: str | Iterable[str] = (), using: Model | _Path | None = None,
    groups: Iterable[object] = (), breaks: Iterable[float | str | date] = (),
    unit: str | None = None, missing: str | float | Iterable[str | float] | None = None,
    by: str | Iterable[str] | None = None, period: float | str | None = None,
    weights: str | None = None, window: int = 10, dim: int = 100, min_count: int = 5,
    min_uses: int = 10, permutations: int = 2000, seed: int = 0, raw: bool = False,
    encoding: str = "utf-8", encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, sentences: bool = False, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, id_column: str | None = None,
    threads: int | None = None, progress: Callable[[Any], object] | None = None,
    memory: str | int | None = None, temp_dir: _Path | None = None
) -> Measurement:
    """Measure how far words lean toward one end of an axis, or what they are near, in each group.

    A use of a word is the direction of its contexts, and its lean is its cosine with the axis. A
    word's lean is the mean over its uses, so it does not depend on how common the word is. The mean
    lean of all the words in a group is its baseline, which is reported once and subtracted.

    Args:
        corpora: One corpus, whose groups come from `by` or `fields`; or a corpus for each group, or
            one dictionary of them by name.
        low: The seed words of the end of the axis that has negative leans.
        high: The seed words of the other end. They need not pair up with those of `low`.
        words: The words, patterns, phrases or lists to measure. With none and no `sets`, whole
            documents are measured, and no baseline is subtracted.
        near: Give each word's similarity to these words.
        neighbours: Give this many of each word's nearest words in each group, and of the words that
            most set groups apart. It is 10 if there is no axis and no `near`.
        formula: Covariates to hold equal, as in `regress`. The groups of `by` are one of them.
        sets: Named sets of words, each measured as the mean of its words. Two sets also give WEAT.
        second_low: With `second_high`, the seed words of a second axis.
        second_high: The high end of that axis.
        using: A model, or its path, whose vectors give the space. By default the text gives it.
        groups: Measure only these groups, in this order.
        breaks: Start a period at each of these years, numbers or dates.
        unit: The independent unit of text: document, file, or a column or field. With auto, it
            is chosen from the data. [default: auto]
        missing: A value that marks a group or covariate as missing, besides blanks and NA, such
            as -9 or -9,-8. With none, only blanks do.
        by: The column or field that holds each document's group. Several are crossed.
        period: Put years or numbers into periods this long, or dates into a day, week, month or
            quarter.
        weights: The column of the documents' sampling weights.
        window: How many words on each side describe a use. [default: 10]
        dim: Largest dimension of the shared space. [default: 100]
        min_count: Leave out contexts that occur fewer times. [default: 5]
        min_uses: With fewer uses of a word than this, leave a gap. [default: 10]
        permutations: Largest number of permutations for each word. [default: 2000]
        seed: Seed of the permutations. [default: 0]
        raw: Do not subtract the baseline, which all words share.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        sentences: Stop windows at the ends of sentences too.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        id_column: The column of a table that names each document.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A `Measurement`.

    Example:
        >>> found = firth.measure("corpus.txt", low="man", high="woman", words=["coffee", "tea"])
        >>> lean = found.scores[0].estimate
    """
def regress(
    corpus: _Corpus, words: str | Iterable[str] | Mapping[str, Iterable[str]] = (),
    formula: str | None = None, *, using: Model | _Path | None = None, unit: str | None = None,
    missing: str | float | Iterable[str | float] | None = None, weights: str | None = None,
    window: int = 10, dim: int = 100, min_count: int = 5, min_uses: int = 10,
    permutations: int = 2000, seed: int = 0, raw: bool = False, encoding: str = "utf-8",
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, sentences: bool = False, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None
) -> Regression:
    """Measure the effect of several covariates at once on how words are used.

    Each use of a word is a vector, made from its contexts, and is regressed on the covariates of
    its document. What a covariate does to the uses of all words is its baseline, which is reported
    once and subtracted from each word's effect. Intervals and tests are clustered by `unit`.

    Args:
        corpus: Text with columns or fields, in any form that `train` takes.
        words: The words, patterns, phrases or lists to study. With none, whole documents are
            studied, and no baseline is subtracted.
        formula: Covariates joined by +, with : or * for interactions, such as "party + year". A
            column of numbers is numeric, unless it is written as C(year). C(party, Labour) also
            chooses the reference, which is otherwise the first value.
        using: A model, or its path, whose vectors give the space. By default the text gives it.
        unit: The independent unit of text: document, file, or a column or field. With auto, it
            is chosen from the data. [default: auto]
        missing: A value that marks a group or covariate as missing, besides blanks and NA, such
            as -9 or -9,-8. With none, only blanks do.
        weights: The column of the documents' sampling weights.
        window: How many words on each side describe a use. [default: 10]
        dim: Largest dimension of the shared space. [default: 100]
        min_count: Leave out contexts that occur fewer times. [default: 5]
        min_uses: With fewer uses of a word than this, leave a gap. [default: 10]
        permutations: Largest number of permutations for each word. [default: 2000]
        seed: Seed of the permutations. [default: 0]
        raw: Do not subtract the baseline, which all words share.
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        sentences: Stop windows at the ends of sentences too.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        A `Regression`.

    Example:
        >>> found = firth.regress("answers.csv", "coffee", "party + year", column="text")
        >>> size = found.effects[0].size
    """
def senses(
    corpus: _Corpus | Mapping[str, _Corpus], word: str, *, using: Model | _Path | None = None,
    groups: Iterable[object] = (), breaks: Iterable[float | str | date] = (),
    senses: int | None = None, seed: int = 0, unit: str | None = None,
    missing: str | float | Iterable[str | float] | None = None,
    by: str | Iterable[str] | None = None, period: float | str | None = None, window: int = 10,
    dim: int = 100, min_count: int = 5, encoding: str = "utf-8",
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, sentences: bool = False, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, id_column: str | None = None,
    threads: int | None = None, progress: Callable[[Any], object] | None = None,
    memory: str | int | None = None, temp_dir: _Path | None = None
) -> Senses:
    """Cluster a word's uses by the words around them.

    Args:
        corpus: Text in any form that `train` takes, whose groups come from `by` or `fields`; or a
            dictionary with a corpus for each group.
        word: The word, pattern, phrase or list whose uses are clustered.
        using: A model, or its path, whose vectors give the space. By default the text gives it.
        groups: Take only these groups, in this order.
        breaks: Start a period at each of these years, numbers or dates.
        senses: The number of senses. [default: chosen from the text]
        seed: Seed of the clustering. [default: 0]
        unit: The independent unit of text: document, file, or a column or field. With auto, it
            is chosen from the data. [default: auto]
        missing: A value that marks a group or covariate as missing, besides blanks and NA, such
            as -9 or -9,-8. With none, only blanks do.
        by: The column or field that holds each document's group. Several are crossed.
        period: Put years or numbers into periods this long, or dates into a day, week, month or
            quarter.
        window: How many words on each side describe a use. [default: 10]
        dim: Largest dimension of the shared space. [default: 100]
        min_count: Leave out contexts that occur fewer times. [default: 5]
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        sentences: Stop windows at the ends of sentences too.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        id_column: The column of a table that names each document.
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.

    Returns:
        `Senses`.

    Example:
        >>> found = firth.senses("corpus.txt", "coffee")
        >>> shares = [sense.share for sense in found.senses]
    """
def stability(
    corpus: _Corpus, words: str | Iterable[str] = (), *, pairs: Iterable[Sequence[str]] = (),
    axis: Iterable[Sequence[str]] = (), n: int = 10, samples: int = 30,
    like: Model | _Path | None = None, unit: str | None = None,
    method: Literal["svd", "glove"] = "svd", recipe: Literal["tuned", "plain"] = "tuned",
    encoding: str = "utf-8", encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
    documents: Literal["auto", "line", "paragraph", "file"] = "auto", keep_licence: bool = False,
    split_at: str | None = None, sentences: bool = False, column: str | Iterable[str] | None = None,
    format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
    separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
    select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
    pos: str | Iterable[str] | None = None, keep_pos: bool = False,
    token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
    metadata_key: str | None = None, where: str | Iterable[str] | None = None,
    date_format: str | None = None, exclude: str | Iterable[str] | None = None,
    strip: str | Iterable[str] | None = None,
    split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
    turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
    legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
    social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
    stem: str | None = None, drop_numbers: bool = False,
    stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
    item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
    tokenizer: Callable[[str], Iterable[str]] | None = None, phrases: bool = False,
    phrase_threshold: float = 0.5, phrase_min_count: int = 10, min_count: int | None = None,
    max_words: int | None = None, vocab: _Path | Iterable[str] | None = None, window: int = 10,
    weighting: Literal["uniform", "harmonic", "linear", "exponential"] = "harmonic",
    decay: float = 0.5, sides: Literal["both", "left", "right"] = "both",
    oov: Literal["keep", "drop"] = "keep", baskets: bool = False, max_basket: int = 2000,
    adjacent: bool = True, measure: Literal["ppmi", "pmi", "soft"] = "soft", alpha: float = 0.6,
    shift: float = 1.0, add_k: float = 0.0, subsample: float = 1e-05, adjacent_weight: float = 0.85,
    row_power: float = 0.1, dim: int | None = None, power: float | None = None,
    solver: Literal["auto", "lanczos", "randomized", "dense"] = "auto",
    tolerance: float | None = None, oversample: int = 10, n_iter: int = 2, seed: int = 0,
    core: int = 20000, denoise: float | None = None, subwords: bool = False,
    subword_weight: float = 3.0, min_n: int = 3, max_n: int = 6, prior: Any = None,
    prior_strength: float = 80.0, epochs: int = 15, x_max: float = 10.0, weight_power: float = 0.75,
    learning_rate: float = 0.15, min_improvement: float | None = None,
    use: Literal["sum", "word", "context"] = "sum", init: Any = None, resume: Any = None,
    checkpoint: _Path | None = None, checkpoint_every: int = 1, threads: int | None = None,
    progress: Callable[[Any], object] | None = None, memory: str | int | None = None,
    temp_dir: _Path | None = None, scheduler: Any = None, device: Any = None
) -> Stability:
    """Measure how far answers would move with another sample of such text.

    It draws documents with replacement and trains again, with the options of `train`.

    Args:
        corpus: Text in any form that `train` takes.
        words: Follow the neighbours of these words, and their scores on `axis`.
        pairs: Give an interval for the cosine of each of these pairs of words.
        axis: Pairs of opposites that define an axis, as in `Model.axis`.
        n: The number of neighbours to follow.
        samples: The number of times to train again.
        like: A model, or its path, whose settings replace the defaults below.
        unit: The independent unit of text: document, file, or a column or field. With auto, it
            is chosen from the data. [default: auto]
        method: How counts become vectors. [default: svd]
        recipe: Start from the tuned defaults, or from the textbook's. [default: tuned]
        encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
        encoding_errors: What to do with bytes that do not decode. [default: strict]
        documents: What counts as one document in a text file. With auto it is a line, or a
            paragraph if the file's lines are wrapped. [default: auto]
        keep_licence: Read the header and the licence of a Project Gutenberg file too.
        split_at: Start a document at each match of this regular expression. Its named groups
            become fields, as in '^(?P<speaker>[A-Z]+):'.
        sentences: Stop windows at the ends of sentences too.
        column: The column of a table that holds the text. Several make one document.
        format: The files' format, whatever their names. With auto, each file's suffix says.
            With legacy, markup and annotated text are read as plain text, as before release
            0.3.
        separator: The character between a table's cells.
        raw_quotes: Treat quotation marks in a table as ordinary text.
        sheet: The sheet of a workbook to read, if not the first visible.
        select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
        token: What to count of an annotated word. [default: form]
        pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
        keep_pos: Join each word to its part of speech, as in run_verb.
        token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
        fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
        metadata: A table with a row for each file, whose columns become the file's fields.
        metadata_key: The column of that table that names the files.
        where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
            all clears a model's.
        date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
        exclude: Skip the files and folders that match a pattern, such as '*.md'.
        strip: Before tokenising, remove what a regular expression matches.
        split: Find words, or split at white space. With tokens, the default for annotated text,
            also trim punctuation; with given, keep each token as it is spelled. [default:
            words]
        keep_case: Do not convert the text to lower case.
        turkish: Lower-case the letter I as Turkish does.
        keep_hyphens: Keep a hyphenated word as one token.
        keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
        legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
            drop emoji.
        dehyphenate: Join a word that is broken at the end of a line.
        elisions: Split elisions, as in l'amour and dell'arte.
        social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
        urls: Drop URLs, or keep each as one token.
        segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
        stem: Reduce words to their Snowball stems in this language.
        drop_numbers: Remove tokens that have digits and no letter.
        stop_words: Remove these words from the text, or a language's, such as english. Give a
            list, or a file with one on each line.
        pattern: A regular expression that matches each token.
        item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
        phrase_list: Join each of these into one token. Give a list, or a file with one on each
            line.
        tokenizer: A function from a document to its tokens.
        phrases: Find collocations, and join them as in new_york.
        phrase_threshold: Lowest normalised PMI of a phrase, from -1 to 1. [default: 0.5]
        phrase_min_count: Fewest occurrences of a phrase. [default: 10]
        min_count: Leave out words that occur fewer times than this. [default: 5, or 0 with
            `vocab`]
        max_words: Keep only this many of the commonest words.
        vocab: Count only these words. Give a list, or a file with one on each line.
        window: How many words on each side are a word's context. [default: 10]
        weighting: How a pair's weight falls with its distance. [default: harmonic]
        decay: The rate at which exponential weights fall. [default: 0.5]
        sides: Which sides are counted. [default: both]
        oov: Whether a word outside the vocabulary keeps its place. [default: keep]
        baskets: Count two items once for each document that holds both, in any order.
        max_basket: Leave out baskets with more distinct items. [default: 2000]
        adjacent: Also count the word before and the word after, separately. [default: True;
            glove: False]
        measure: How counts are reweighted: positive, plain or soft PMI. [svd only; default:
            soft]
        alpha: Exponent that smooths context counts. [svd only; default: 0.6]
        shift: Subtract log(shift) from PMI. [svd only; default: 1.0]
        add_k: Add this to every count before PMI. [svd only; default: 0.0]
        subsample: Weigh down words above this share of the text; 0 is off. [svd only; default:
            1e-05]
        adjacent_weight: Weight of the columns for adjacent words; 0 leaves them out. [svd only;
            default: 0.85]
        row_power: Multiply a word's row by its frequency to this power. [svd only; default:
            0.1]
        dim: The number of dimensions of a vector. [default: 25 to 300, by the size of the text;
            glove: 100]
        power: Scale by the singular values to this power. [svd only; default: 0 with `denoise`,
            or else by `dim`]
        solver: How the SVD is computed; auto is lanczos, or dense for a small table. [svd only;
            default: auto]
        tolerance: The relative residual at which Lanczos stops. [svd only; default: 0.15 for a
            core, or else 0.01, or 0.0001 for a small table]
        oversample: Extra columns of the randomized solver. [svd only; default: 10]
        n_iter: Power iterations of the randomized solver. [svd only; default: 2]
        seed: Seed of the random start. [default: 0]
        core: Solve the SVD on this many common words, and project the others onto it; 0 solves
            all. [svd only; default: 20000]
        denoise: Weigh each dimension by the share of it that is signal, to this power; 0 is
            off. [svd only; default: 1, unless `power` is given]
        subwords: Use spelling too, which gives unseen words a vector. [svd only]
        subword_weight: Weight of the vector that spelling predicts. [svd only; default: 3.0]
        min_n: Characters in the shortest n-gram. [svd only; default: 3]
        max_n: Characters in the longest n-gram. [svd only; default: 6]
        prior: Pretrained vectors for rare words to lean on: hf:NAME on the Hugging Face hub, a
            model, or a vector file. [svd only]
        prior_strength: The number of uses at which a word's text counts as much as its prior.
            [svd only; default: 80.0]
        epochs: The number of passes over the counts. [glove only; default: 15]
        x_max: The count from which a pair has full weight. [glove only; default: 10.0]
        weight_power: The exponent of GloVe's weighting function. [glove only; default: 0.75]
        learning_rate: AdaGrad's first step size. [glove only; default: 0.15]
        min_improvement: Stop once an epoch lowers the cost by this share or less. [glove only]
        use: Answer with word vectors, context vectors, or their sum. [glove only; default: sum]
        init: A model, or its path, whose vectors GloVe starts from. [glove only]
        resume: A checkpoint or GloVe model whose run is continued. [glove only]
        checkpoint: Save the run in this folder as it goes. [glove only]
        checkpoint_every: The number of epochs between checkpoints. [glove only; default: 1]
        threads: The number of threads. [default: every core]
        progress: A function to call with each `Progress`.
        memory: A memory budget, such as 2GB. [default: what is free]
        temp_dir: Where temporary files go.
        scheduler: Run on the Dask cluster at this address.
        device: Run the SVD on a PyTorch device, such as cuda. [svd only]

    Returns:
        A `Stability`.

    Example:
        >>> found = firth.stability("corpus.txt", pairs=[("coffee", "tea")], samples=5)
    """
def evaluate(
    model: Model, path: _Path, *, max_words: int = 300000, method: Literal["add", "mul"] = "add",
    score_column: str | None = None
) -> PairScore | AnalogyScore | CategoryScore:
    """Score a model on a test set of word pairs, of analogies or of categories.

    Case is ignored, and an item with an unknown word is skipped.

    Args:
        model: The model to score.
        path: A file in which each line has two words and a score, four words, two related words,
            or a category and a word; or a folder of files of analogies, such as BATS.
        max_words: Only this many of the commonest words count as known.
        method: How analogies are answered, as in `Model.analogy`.
        score_column: The name or number of the column of scores, if pairs have several.

    Returns:
        A `PairScore`, an `AnalogyScore` or a `CategoryScore`.

    Example:
        >>> score = firth.evaluate(firth.load("model"), "pairs.txt")
    """
def evaluate_search(
    index: Index, queries: _Path, judgements: _Path, *, k: int = 10,
    ranking: Literal["hybrid", "lsa", "bm25"] | None = None
) -> SearchScore:
    """Score an index against relevance judgements.

    A query with no known word finds nothing, and scores 0. As in trec_eval, hits with equal scores
    are taken in falling order of their ids.

    Args:
        index: The `Index` to score.
        queries: A file with a query on each line, numbered from 1 or after an id and a tab.
        judgements: A file whose lines are `query 0 document grade`, as in TREC.
        k: The rank at which nDCG and recall stop. Average precision covers the whole ranking.
        ranking: How to rank, if not in the index's own way.

    Returns:
        A `SearchScore`.

    Example:
        >>> index = firth.index("answers.csv", column="text", id_column="id")
        >>> score = firth.evaluate_search(index, "queries.txt", "judgements.txt")
    """
class Study(_Study):
    def __init__(
        self, *corpora: _Corpus | Mapping[str, _Corpus], groups: Iterable[object] = (),
        breaks: Iterable[float | str | date] = (), using: Model | _Path | None = None,
        covariates: str | Iterable[str] | None = None, unit: str | None = None,
        missing: str | float | Iterable[str | float] | None = None,
        by: str | Iterable[str] | None = None, period: float | str | None = None,
        weights: str | None = None, window: int = 10, dim: int = 100, min_count: int = 5,
        encoding: str = "utf-8", encoding_errors: Literal["strict", "replace", "ignore"] = "strict",
        documents: Literal["auto", "line", "paragraph", "file"] = "auto",
        keep_licence: bool = False, split_at: str | None = None, sentences: bool = False,
        column: str | Iterable[str] | None = None,
        format: Literal["text", "csv", "tsv", "jsonl", "parquet", "workbook", "conll", "vertical", "tagged", "xml", "html", "docx", "pdf", "subtitles", "smart", "auto", "legacy"] | None = None,
        separator: str | None = None, raw_quotes: bool = False, sheet: str | None = None,
        select: str | Iterable[str] | None = None, token: Literal["form", "lemma"] = "form",
        pos: str | Iterable[str] | None = None, keep_pos: bool = False,
        token_columns: str | None = None, fields: str | None = None, metadata: _Path | None = None,
        metadata_key: str | None = None, where: str | Iterable[str] | None = None,
        date_format: str | None = None, exclude: str | Iterable[str] | None = None,
        strip: str | Iterable[str] | None = None,
        split: Literal["words", "tokens", "whitespace", "given"] = "words", keep_case: bool = False,
        turkish: bool = False, keep_hyphens: bool = False, keep_ligatures: bool = False,
        legacy_tokens: bool = False, dehyphenate: bool = False, elisions: bool = False,
        social: bool = False, urls: Literal["drop", "keep"] | None = None, segment: bool = False,
        stem: str | None = None, drop_numbers: bool = False,
        stop_words: _Path | Iterable[str] | None = None, pattern: str | None = None,
        item_separator: str | None = None, phrase_list: _Path | Iterable[str] | None = None,
        tokenizer: Callable[[str], Iterable[str]] | None = None, id_column: str | None = None,
        threads: int | None = None, progress: Callable[[Any], object] | None = None,
        memory: str | int | None = None, temp_dir: _Path | None = None
    ) -> None:
        """Read the text. The space is trained when a question first needs it.

        Args:
            corpora: One corpus, whose groups come from `by` or `fields`; or a corpus for each
                group, or one dictionary of them by name.
            groups: Study only these groups, in this order.
            breaks: Start a period at each of these years, numbers or dates.
            using: A model, or its path, whose vectors give the space, or "hf:NAME" for a
                pretrained one. By default the text gives it.
            covariates: The columns that formulas will name. By default they may name any field, and
                any of the first 50 columns that holds no long text.
            unit: The independent unit of text: document, file, or a column or field. With auto, it
                is chosen from the data. [default: auto]
            missing: A value that marks a group or covariate as missing, besides blanks and NA, such
                as -9 or -9,-8. With none, only blanks do.
            by: The column or field that holds each document's group. Several are crossed.
            period: Put years or numbers into periods this long, or dates into a day, week, month or
                quarter.
            weights: The column of the documents' sampling weights.
            window: How many words on each side describe a use. [default: 10]
            dim: Largest dimension of the shared space. [default: 100]
            min_count: Leave out contexts that occur fewer times. [default: 5]
            encoding: The files' text encoding, such as cp1252 or utf-16. [default: utf-8]
            encoding_errors: What to do with bytes that do not decode. [default: strict]
            documents: What counts as one document in a text file. With auto it is a line, or a
                paragraph if the file's lines are wrapped. [default: auto]
            keep_licence: Read the header and the licence of a Project Gutenberg file too.
            split_at: Start a document at each match of this regular expression. Its named groups
                become fields, as in '^(?P<speaker>[A-Z]+):'.
            sentences: Stop windows at the ends of sentences too.
            column: The column of a table that holds the text. Several make one document.
            format: The files' format, whatever their names. With auto, each file's suffix says.
                With legacy, markup and annotated text are read as plain text, as before release
                0.3.
            separator: The character between a table's cells.
            raw_quotes: Treat quotation marks in a table as ordinary text.
            sheet: The sheet of a workbook to read, if not the first visible.
            select: In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.
            token: What to count of an annotated word. [default: form]
            pos: Keep only words with this part of speech, such as NOUN or 'nn*'.
            keep_pos: Join each word to its part of speech, as in run_verb.
            token_columns: The columns of a CoNLL or vertical file in order, such as word,lemma,tag.
            fields: Read fields from file names: '{year}_{party}.txt', or a regular expression.
            metadata: A table with a row for each file, whose columns become the file's fields.
            metadata_key: The column of that table that names the files.
            where: Keep only documents such as party=Labour, year=1900..1950 or year>1950. The value
                all clears a model's.
            date_format: How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix.
            exclude: Skip the files and folders that match a pattern, such as '*.md'.
            strip: Before tokenising, remove what a regular expression matches.
            split: Find words, or split at white space. With tokens, the default for annotated text,
                also trim punctuation; with given, keep each token as it is spelled. [default:
                words]
            keep_case: Do not convert the text to lower case.
            turkish: Lower-case the letter I as Turkish does.
            keep_hyphens: Keep a hyphenated word as one token.
            keep_ligatures: Do not spell out the ligatures of ff, fi, fl and st.
            legacy_tokens: Cut words as in folders of formats 1 and 2, which split Kund:innen and
                drop emoji.
            dehyphenate: Join a word that is broken at the end of a line.
            elisions: Split elisions, as in l'amour and dell'arte.
            social: Keep #hashtags, @mentions and emoji, and drop URLs unless `urls`.
            urls: Drop URLs, or keep each as one token.
            segment: Find the words of Chinese, Japanese and Thai with ICU's dictionaries.
            stem: Reduce words to their Snowball stems in this language.
            drop_numbers: Remove tokens that have digits and no letter.
            stop_words: Remove these words from the text, or a language's, such as english. Give a
                list, or a file with one on each line.
            pattern: A regular expression that matches each token.
            item_separator: Split tokens at this text and at tabs, so that a token may hold spaces.
            phrase_list: Join each of these into one token. Give a list, or a file with one on each
                line.
            tokenizer: A function from a document to its tokens.
            id_column: The column of a table that names each document.
            threads: The number of threads. [default: every core]
            progress: A function to call with each `Progress`.
            memory: A memory budget, such as 2GB. [default: what is free]
            temp_dir: Where temporary files go.
        """
