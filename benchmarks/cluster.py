"""Train on Dask workers of one thread each, and see where the processor time goes."""

import argparse
from pathlib import Path

import generated
import harness
import psutil
from distributed import Client, LocalCluster


def seconds_of(pid):
    return sum(psutil.Process(pid).cpu_times()[:2])


def on_cluster(text, output, workers, args):
    """The scheduler and the workers' nannies run in this process, and the client in its own."""
    memory = args.memory or int(0.85 * psutil.virtual_memory().total / workers)
    how = {"threads_per_worker": 1, "memory_limit": memory, "host": "127.0.0.1"}
    with (
        LocalCluster(n_workers=workers, dashboard_address=None, **how) as cluster,
        Client(cluster) as client,
    ):
        pids = list(client.run(lambda: psutil.Process().pid).values())
        before = [seconds_of(pid) for pid in (None, *pids)]
        flags = ["--column", "text"] * (text.suffix == ".jsonl") + ["--no-counts"] * args.no_counts
        cost = harness.run(
            *harness.FIRTH,
            "train",
            text,
            "-o",
            output,
            *flags,
            "--scheduler",
            cluster.scheduler_address,
        )
        scheduler, *others = (
            seconds_of(pid) - at for pid, at in zip((None, *pids), before, strict=True)
        )
    return cost, scheduler, sum(others)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="in place of generated JSON lines")
    parser.add_argument("--millions", type=int, default=200, help="of generated tokens")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--memory", help="each worker's limit; by default they share the machine's")
    parser.add_argument("--no-counts", action="store_true")
    args, rows, first = parser.parse_args(), {}, None
    with harness.scratch() as folder:
        text = args.corpus or generated.write(folder / "text.jsonl", args.millions)
        for workers in args.workers:
            cost, scheduler, others = on_cluster(text, folder / f"model {workers}", workers, args)
            first, whole = first or cost, cost.processor + scheduler + others
            rows[f"{workers} worker{'s' * (workers > 1)}"] = harness.costs(cost, first) | {
                "processor seconds": f"{whole:.0f}",
                "the client's share": f"{cost.processor / whole:.1%}",
                "the scheduler's": f"{scheduler / whole:.1%}",
            }
    harness.print_table(rows)


if __name__ == "__main__":
    main()
