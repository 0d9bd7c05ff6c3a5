"""The flags of Stanford's four programs, with their defaults. `min_count` is typed -min-count."""

from typing import Any

from firth.settings.counting import MAX_WINDOW
from firth.settings.declaring import Settings, setting
from firth.settings.vectors import MAX_DIM


def _idle() -> Any:
    return setting(None, str, "Accepted, with no effect.")


class StanfordFlags(Settings):
    verbose: int = setting(2, int, "Accepted, with no effect.")

    @classmethod
    def flag_of(cls, name: str) -> str:
        return "-" + name.replace("_", "-")


class VocabCount(StanfordFlags):
    """List a corpus's words with their counts.

    vocab_count < corpus.txt > vocab.txt
    """

    min_count: int = setting(1, int, "Occurrences that a word needs.")
    max_vocab: int = setting(0, int, "Keep only this many words; 0 keeps all.")


class Cooccur(StanfordFlags):
    """Count pairs of words.

    cooccur < corpus.txt > cooccurrence.bin
    """

    vocab_file: str = setting("vocab.txt", str, "The output of vocab_count.")
    window_size: int = setting(15, int, "Words counted on each side.", low=1, high=MAX_WINDOW)
    symmetric: int = setting(1, int, "0 writes only (earlier word, later word).")
    distance_weighting: int = setting(1, int, "1 weighs a pair by 1/distance, and 0 by 1.")
    memory: str | None = _idle()
    max_product: str | None = _idle()
    overflow_length: str | None = _idle()
    overflow_file: str | None = _idle()


class Shuffle(StanfordFlags):
    """Shuffle the pairs.

    shuffle < cooccurrence.bin > cooccurrence.shuf.bin
    """

    seed: int = setting(0, int, "Seed of the order.")
    memory: str | None = _idle()
    array_size: str | None = _idle()
    temp_file: str | None = _idle()


class Glove(StanfordFlags):
    """Fit vectors to the pairs, by Stanford's update rule."""

    input_file: str = setting("cooccurrence.shuf.bin", str, "The output of shuffle.")
    vocab_file: str = setting("vocab.txt", str, "The output of vocab_count.")
    save_file: str = setting("vectors", str, "The output's name, without .txt or .bin.")
    vector_size: int = setting(50, int, "Dimensions of a vector.", low=1, high=MAX_DIM)
    iter: int = setting(25, int, "Passes over the pairs.", low=0)
    threads: int = setting(8, int, "Threads to use, at most one for each core.", low=1)
    eta: float = setting(0.05, float, "The learning rate.", low=0, high=1e6)
    alpha: float = setting(0.75, float, "Exponent of the weighting function.", low=0, high=10)
    x_max: float = setting(100.0, float, "Counts from this size get full weight.", above=0)
    grad_clip: float = setting(100.0, float, "Largest gradient component.", low=0, high=1e30)
    binary: int = setting(0, int, "Write text (0), binary (1) or both (2).")
    model: int = setting(2, int, "Text holds everything (0), w (1) or w + c (2).")
    write_header: int = setting(0, int, "1 starts the text with its words and dimensions.")
    seed: int = setting(0, int, "Seed of the random start.")
    checkpoint_every: int = setting(0, int, "Also save after every so many passes.")
    save_gradsq: int = setting(0, int, "1 also saves the accumulators.")
    gradsq_file: str | None = setting(None, str, "Save the accumulators under this name.")
    save_init_param: int = setting(0, int, "1 saves the start, as pass 000.")
    load_init_param: int = setting(0, int, "1 starts from -init-param-file.")
    init_param_file: str = setting("vectors.000.bin", str, "Binary parameters to start from.")
    load_init_gradsq: int = setting(0, int, "1 starts from -init-gradsq-file.")
    init_gradsq_file: str = setting("gradsq.000.bin", str, "Binary accumulators to start from.")
