"""How long the explorer takes to answer, from a request to the last byte of its response."""

import argparse
import json
import re
import subprocess
from functools import partial
from urllib.parse import urlencode
from urllib.request import urlopen

import harness
import numpy as np

import firth


def ask(view, fields):
    with urlopen(f"{site}api/{view}?{urlencode(fields)}") as response:
        assert "error" not in json.load(response)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model", help="a model that `firth train` saved")
path = parser.parse_args().model
model, random = firth.load(path), np.random.default_rng(0)
VIEWS = {
    "completion": lambda w: ("complete", {"start": w[0][:3]}),
    "a word, with its map": lambda w: ("word", {"word": w[0], "measure": "log-likelihood"}),
    "an explanation": lambda w: ("explain", {"word": w[0], "with": w[1]}),
    "an analogy": lambda w: ("analogy", dict(zip("abc", w, strict=False))),
    "an axis": lambda w: ("axis", {"low": w[0], "high": w[1]}),
    "a slider move": lambda w: (
        "dimensions",
        {"word": w[0], "dim": random.integers(1, model.dim + 1), "power": random.random()},
    ),
    "a heat map of 8 words": lambda w: ("heat", {"words": ",".join(w)}),
    "the playground": lambda w: ("play", {"text": " ".join(random.choice(w, 60))}),
}
command = [*harness.FIRTH, "explore", path, "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    site, rows = re.search(r"http://\S+", server.stdout.readline())[0], {}
    try:
        for name, make in VIEWS.items():
            asked = (make(random.choice(model.words[:20_000], 8)) for _ in range(53))
            times = [1000 * harness.timed(partial(ask, *each))[0] for each in asked][3:]
            rows[name] = {
                "median ms": f"{np.median(times):.0f}",
                "worst of 50": f"{max(times):.0f}",
            }
    finally:
        server.terminate()
harness.print_table(rows)
