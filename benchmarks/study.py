"""Time further questions to one `Study` against the first, which also reads and trains.

python benchmarks/study.py sotu --fields '{year}_*' --encoding latin-1
"""

import argparse
import time
import warnings

import firth

AXIS = {"low": ["war", "enemy"], "high": ["peace", "friend"]}
OTHER_AXIS = {"low": ["poor", "poverty"], "high": ["rich", "wealth"]}


def seconds(task):
    started = time.perf_counter()
    task()
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--fields", required=True, help="It must give a field called year.")
    parser.add_argument("--encoding", default="utf-8")
    parser.add_argument("--formula", default="C(party)", help="A second formula.")
    args = parser.parse_args()
    how = {"fields": args.fields, "encoding": args.encoding, "by": "year", "period": 50}
    questions = {
        "measure": lambda study: study.measure(["nation", "trade"], **AXIS),
        "regress": lambda study: study.regress(["nation", "trade"], "year"),
    }
    later = {
        "measure, other words and axis": lambda study: study.measure(["tax", "land"], **OTHER_AXIS),
        "regress, other words": lambda study: study.regress(["tax", "land"], "year"),
        "regress, other words and formula": lambda study: study.regress(
            ["tax", "land"], args.formula
        ),
    }
    warnings.simplefilter("ignore", firth.FirthWarning)
    # This loads the compiled loops, so that neither side pays for that.
    questions["measure"](firth.Study(args.corpus, **how))
    for name, ask in questions.items():
        started = time.perf_counter()
        ask(study := firth.Study(args.corpus, **how))
        print(f"{name}, with its set-up: {(first := time.perf_counter() - started):.2f} s")
        for title, again in later.items():
            if title.startswith(name):
                taken = seconds(lambda again=again, study=study: again(study))
                print(f"  {title}: {taken:.2f} s, or {taken / first:.0%}")


if __name__ == "__main__":
    main()
