"""Train with the default recipe on generated text over a million words, with and without counts."""

import argparse
import shutil
import threading

import generated
import harness

import firth


def with_disk(folder, *command):
    """A command's cost, and the most gigabytes by which the disk's free space fell meanwhile."""
    free, done = [shutil.disk_usage(folder).free], threading.Event()

    def watch():
        while not done.wait(0.1):
            free.append(shutil.disk_usage(folder).free)

    threading.Thread(target=watch, daemon=True).start()
    cost = harness.run(*command)
    done.set()
    return cost, (free[0] - min(free)) / 1e9


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--millions", type=int, nargs="+", default=[20, 200])
parser.add_argument("--most-kept", type=int, default=200, help="the largest size that keeps counts")
parser.add_argument("--memory", help="the budget; by default what the machine has free")
args, rows = parser.parse_args(), {}
budget = ["--memory", args.memory] if args.memory else []
with harness.scratch() as folder:
    for millions in args.millions:
        text = generated.write(folder / "text", millions)
        for flags in [[]] * (millions <= args.most_kept) + [["--no-counts"]]:
            cost, disk = with_disk(
                folder, *harness.FIRTH, "train", text, "-o", folder / "m", *flags, *budget
            )
            model = firth.load(folder / "m")
            cells = model.counts and sum(each.nnz for each in model.counts.stored.cells.values())
            rows[" ".join([f"{millions:,} million tokens", *flags])] = {
                "words": f"{len(model):,}",
                "million cells": f"{cells / 1e6:,.0f}" if cells else "",
                "seconds": f"{cost.seconds:.0f}",
                "peak GB": f"{cost.gigabytes:.1f}",
                "peak GB, mapped files aside": f"{cost.unmapped:.1f}",
                "peak GB of disk": f"{disk:.1f}",
                "folder GB": f"{sum(f.stat().st_size for f in folder.glob('m/*/*')) / 1e9:.1f}",
                "neighbours of the same topic": f"{generated.share_of_same_topic(model):.1%}",
            }
            del model
            shutil.rmtree(folder / "m")
harness.print_table(rows)
