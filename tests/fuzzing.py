"""Feed damaged files to Firth's parsers. Anything but a result or a FirthError is a finding.

python tests/fuzzing.py vectors|records|sets|folders SECONDS
"""

import faulthandler
import gzip
import itertools
import json
import random
import shutil
import sys
import tempfile
import time
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np

import firth
from firth.api import stanford
from firth.formats import stanford as files
from firth.formats import vector_rows
from firth.settings.stanford import Glove

SAVED = Path(__file__).parent / "saved"
PIECES = [
    *(b"\n", b"\r", b" ", b"\t", b"\0", b"-", b"e", b".", b",", b";", b'"', b"#", b": ", b"0"),
    *(
        b"nan",
        b"inf",
        b"1e999",
        b"1e38",
        b"1e-45",
        b"9" * 25,
        b"-1",
        b"\xff",
        b"\xc3",
        b"\xef\xbb\xbf",
    ),
    *(b"\xff\xff\xff\x7f", b"\0\0\x80\x7f", b"\xff" * 8, b"\0" * 8),
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    10**30,
    1.5,
    1e308,
    "",
    "x",
    "word",
    [],
    [1],
    ["a"],
    {},
    {"a": 1},
]


def mutated(data, dice):
    data = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 5])):
        at, piece = dice.randint(0, len(data)), dice.choice([*PIECES, dice.randbytes(1)])
        match dice.randrange(8):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + dice.randint(1, 9)]
            case 2:
                data[at:at] = data[dice.randint(0, len(data)) :][:40] * dice.choice([1, 300])
            case 3:
                data[at:at] = piece
            case _:
                data[at : at + len(piece)] = piece[: len(data) - at]
    return bytes(data)


def with_a_field_changed(value, dice):
    if not value or not isinstance(value, dict | list) or dice.random() < 0.05:
        return dice.choice(VALUES)
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value, dict) and "settings" in value and dice.random() < 0.4:
        key = "settings"
    value[key] = with_a_field_changed(value[key], dice)
    return value


def ask(model):
    for word in model.words[:2]:
        with suppress(firth.UnknownWordError):
            assert all(np.isfinite(found.cosine) for found in model.similar(word))


def vectors(folder, dice):
    text = b"a 1 -0.5 2e-3\nb 0.25 3 1E+2\n. . . 4 5 6\n"
    row = np.array([1, -0.1, 3], "<f4").tobytes()
    data = mutated(dice.choice([text, b"3 3\n" + text, b"2 3\na " + row + b"\nb " + row]), dice)
    packed = dice.random() < 0.1
    path = folder / ("a.gz" if packed else "a")
    path.write_bytes(mutated(gzip.compress(data, mtime=0), dice) if packed else data)
    outcomes, usual = [], vector_rows.COMPILED_FROM
    try:
        for vector_rows.COMPILED_FROM in (0, usual):
            try:
                ask(model := firth.load(path))
                outcomes.append((model.words, model.vectors.tobytes()))
            except firth.FirthError as error:
                outcomes.append(str(error))
    finally:
        vector_rows.COMPILED_FROM = usual
    assert outcomes[0] == outcomes[1]


def records(folder, dice):
    contents = {
        "vocab_file": b"a 5\nb 3\nc 2\n",
        "input_file": np.array([(1, 2, 3), (2, 1, 3), (3, 3, 0.5)], files.RECORD).tobytes(),
        "init_param_file": np.linspace(-1, 1, 18).tobytes(),
    }
    victim = dice.choice(list(contents))
    for name, content in contents.items():
        (folder / name).write_bytes(mutated(content, dice) if name == victim else content)
    paths = {name: str(folder / name) for name in (*contents, "save_file")}
    stanford.glove(
        Glove(**paths, vector_size=2, iter=2, load_init_param=1, binary=1), lambda _: None
    )
    assert np.isfinite(np.fromfile(folder / "save_file.bin")).all()


def sets(folder, dice):
    pairs, questions = (
        b"a,b,score\nit,was,1.5\nthe,of,7\nit,best,2\n",
        b": x\nit was the of\nof the was it\n",
    )
    (folder / "set").write_bytes(
        mutated(dice.choice([pairs, pairs.replace(b",", b"\t"), questions]), dice)
    )
    json.dumps(firth.evaluate(firth.load(SAVED / "1/svd"), folder / "set"), allow_nan=False)


def folders(folder, dice):
    shutil.rmtree(folder / "copy", ignore_errors=True)
    copy = shutil.copytree(
        dice.choice(sorted(path.parent for path in SAVED.glob("*/*/manifest.json"))),
        folder / "copy",
    )
    if dice.random() < 0.4:
        manifest = json.loads((copy / "manifest.json").read_text())
        (copy / "manifest.json").write_text(json.dumps(with_a_field_changed(manifest, dice)))
    else:
        victim = dice.choice(sorted(copy.rglob("[!.]*.*")))
        victim.write_bytes(mutated(victim.read_bytes(), dice))
    held = firth.load(copy)
    if held.settings.get("keep_rare"):
        firth.update(held, ["the age of wisdom it was"] * 2)
    if isinstance(held, firth.Counts):
        firth.train(held, dim=2, solver="lanczos")
        return
    ask(held)
    if isinstance(held, firth.Index):
        json.dumps([held.search("worst"), held.like(0), held.terms(1)], allow_nan=False)
    if isinstance(held, firth.Model) and held.counts is not None:
        held.associated(held.words[0])
        firth.train(
            held.counts,
            like=held,
            dim=2,
            **({"epochs": 1} if isinstance(held, firth.GloveModel) else {}),
        )


TARGETS = {target.__name__: target for target in (vectors, records, sets, folders)}


def attempt(target, folder, seed):
    """Whether the damaged input was accepted."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        warnings.simplefilter("ignore", firth.FirthWarning)
        try:
            TARGETS[target](folder, random.Random(seed))
        except firth.FirthError:
            return False
        except Exception as error:
            error.add_note(f"Found by {target} with seed {seed}")
            raise
    return True


if __name__ == "__main__":
    # Windows has no such module, and runs only the functions above.
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    deadline = time.monotonic() + float(sys.argv[2])
    with tempfile.TemporaryDirectory() as scratch:
        for seed in itertools.takewhile(lambda _: time.monotonic() < deadline, itertools.count()):
            faulthandler.dump_traceback_later(120, exit=True)
            attempt(sys.argv[1], Path(scratch), seed)
    sys.stdout.write(f"{sys.argv[1]}: no finding in {seed + 1:,} inputs\n")
