"""Check a PyTorch device against the default, and time its solve beside torch.svd_lowrank.

The text is generated. At the default size its table has about 46 million cells.
"""

import argparse
import warnings

import generated
import harness
import numpy as np
import torch

import firth

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
parser.add_argument("--millions", type=int, default=9, help="of tokens")
parser.add_argument("--repeats", type=int, default=3)
args = parser.parse_args()
warnings.simplefilter("ignore", UserWarning)

with harness.scratch() as folder:
    counts = firth.count(generated.write(folder / "text", args.millions, 75_000), recipe="tuned")
expected = firth.train(counts)
table = expected.table.to_torch(args.device)
print(f"{len(counts):,} words and {table.values().numel():,} cells, on {args.device}\n")


def captured(left):
    """The share of the table's squares that lies in the span of these columns."""
    basis = torch.linalg.qr(torch.as_tensor(left, device=args.device)).Q
    return float(
        (table.t() @ basis).double().square().sum() / table.values().double().square().sum()
    )


def lowrank():
    return torch.svd_lowrank(table, expected.dim + 10)[0][:, : expected.dim].cpu()


rows = {}
for name, device in (("threads", None), (f"`--device {args.device}`", args.device)):
    firth.train(counts, device=device)
    seconds, model = harness.timed(lambda on=device: firth.train(counts, device=on), args.repeats)
    error = np.abs(model.singular_values / expected.singular_values - 1).max()
    rows[name] = {
        "seconds": f"{seconds:.2f}",
        "squares captured": f"{captured(model.stored.factors.left().copy()):.2%}",
        "worst singular value": f"{error:.3%}",
        "neighbours shared": f"{(overlap := harness.overlap(model, expected)):.3f}",
    }
    if error > 0.01 or overlap < 0.95:
        raise SystemExit(f"{name} disagrees with the default: {rows[name]}")
seconds, left = harness.timed(lowrank, args.repeats if args.device != "cpu" else 1)
rows["`torch.svd_lowrank`"] = {
    "seconds": f"{seconds:.2f}",
    "squares captured": f"{captured(left):.2%}",
}
harness.print_table(rows)
