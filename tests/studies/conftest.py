import numpy as np
import pandas
import pytest

import samples


@pytest.fixture(scope="session")
def speeches():
    """Forty speakers in two parties. From 2010, half of what is said of w41 was said of w22.

    Words whose numbers leave the same remainder by 20 share a topic.
    """
    random, lines = np.random.default_rng(0), samples.zipfian(100_000, 300, 3)
    frame = pandas.DataFrame({"speaker": np.arange(len(lines)) % 40})
    frame["party"] = np.where(frame.speaker % 2, "red", "blue")
    frame["year"] = 1990 + frame.speaker // 2 * 3 // 2
    frame["text"] = [
        line.replace("w22 ", "w41 ") if year >= 2010 and random.random() < 0.5 else line
        for line, year in zip(lines, frame.year, strict=True)
    ]
    return frame
