"""Peak memory under --memory, and an update beside a fresh run."""

import filecmp

import harness
from harness import FIRTH, run

import firth


def same_files(a, b):
    files = [sorted(folder.glob("arrays-*/*")) for folder in (a, b)]
    return all(filecmp.cmp(x, y, shallow=False) for x, y in zip(*files, strict=True))


def budgets(corpus, folder):
    rows = {}
    for command, memory in (("count", "500MB"), ("train", "600MB")):
        start = [*FIRTH, command, corpus, "--window", 10, "-o"]
        for flags in ([], ["--memory", memory]):
            cost = run(*start, folder / f"{command}{len(flags)}", *flags)
            rows[f"`{' '.join([command, *flags])}`"] = row = {
                "seconds": f"{cost.seconds:.1f}",
                "peak GB, mapped files aside": f"{cost.unmapped:.2f}",
            }
        row["same bytes"] = same_files(folder / f"{command}0", folder / f"{command}2")
    harness.print_table(rows)


def updates(corpus, folder, repeats):
    lines = corpus.read_bytes().splitlines(keepends=True)
    old, new, out = folder / "old.txt", folder / "new.txt", folder / "out"
    old.write_bytes(b"".join(lines[: len(lines) * 20 // 21]))
    new.write_bytes(b"".join(lines[len(lines) * 20 // 21 :]))
    fresh = harness.median_run(repeats, *FIRTH, "train", corpus, "-o", folder / "fresh")
    rows = {"`train`": {"seconds": f"{fresh.seconds:.1f}"}}

    def measure(name, cost):
        models = firth.load(out), firth.load(folder / "fresh")
        shared = harness.overlap(*models)
        rows[name] = {"seconds": f"{cost.seconds:.1f}", "neighbours shared": f"{shared:.3f}"}

    for flags in ([], ["--keep-rare"]):
        run(*FIRTH, "train", old, "-o", folder / "old", *flags)
        cost = harness.median_run(repeats, *FIRTH, "update", folder / "old", new, "-o", out)
        measure("`update` with the last 5%" + ", after `--keep-rare`" * len(flags), cost)
    harness.print_table(rows)


if __name__ == "__main__":
    args = harness.arguments(__doc__).parse_args()
    with harness.scratch() as folder:
        budgets(args.corpus, folder)
        updates(args.corpus, folder, args.repeats)
