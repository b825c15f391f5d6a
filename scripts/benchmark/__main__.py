"""Time Secateur beside its peers, whole process, and print a Markdown table for each kind of work.

Run it as `python3 scripts/benchmark [FILE...]` after `cargo build --release`. With no file it generates some.
"""

import argparse
import lzma
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from generate import generate
from measure import Cost, Failed, best, count_ops, run
from peers import WORKS, Work, works_for

ROOT = Path(__file__).resolve().parents[2]
LARGE = 50_000


@dataclass
class Row:
    name: str
    ops: int
    ours: Cost
    ours_left: int
    peer: Cost | str
    peer_left: int | None


def compare(work: Work, file: Path, args: argparse.Namespace, scratch: Path) -> Row:
    """Runs take turns, so that a change in the machine's load hits both sides."""
    ours_out, peer_out = scratch / f"ours{file.suffix}", scratch / f"peer{file.suffix}"
    ours: list[Cost] = []
    peer: list[Cost] = []
    failure = None
    for _ in range(args.runs):
        ours_out.unlink(missing_ok=True)
        peer_out.unlink(missing_ok=True)
        ours.append(run([args.binary, file, *work.flags, "-o", ours_out], args.timeout))
        try:
            if failure is None and sum(cost.wall for cost in peer) < args.patience:
                peer.append(work.peer(file, peer_out, args))
                peer_out.replace(scratch / f"kept{file.suffix}")
        except Failed as failed:
            failure = str(failed)
    left = None if failure else count_ops(args.binary, scratch / f"kept{file.suffix}")
    ops, ours_left = count_ops(args.binary, file), count_ops(args.binary, ours_out)
    return Row(file.stem, ops or 0, best(ours), ours_left or 0, failure or best(peer), left)


def cells(row: Row) -> list[str]:
    ours, peer = row.ours, row.peer
    if isinstance(peer, str):
        return [
            f"{ours.wall * 1e3:.1f} / {peer}",
            "",
            f"{ours.cpu * 1e3:.0f}",
            f"{ours.peak:.0f}",
            f"{row.ours_left:,}",
        ]
    return [
        f"{ours.wall * 1e3:.1f} / {peer.wall * 1e3:,.0f}",
        f"{peer.wall / ours.wall:.1f}x",
        f"{ours.cpu * 1e3:.0f} / {peer.cpu * 1e3:,.0f}",
        f"{ours.peak:.0f} / {peer.peak:,.0f}",
        f"{row.ours_left:,} / " + ("?" if row.peer_left is None else f"{row.peer_left:,}"),
    ]


def summary(rows: list[Row]) -> str:
    large = [(row.ours, row.peer) for row in rows if row.ops > LARGE and isinstance(row.peer, Cost)]
    if not large:
        return ""
    speeds = [peer.wall / ours.wall for ours, peer in large]
    memory = max(ours.peak / peer.peak for ours, peer in large)
    return (
        f"\nAbove {LARGE:,} ops: **{statistics.geometric_mean(speeds):.1f}x** in the geometric mean, "
        f"at least {min(speeds):.1f}x, in at most {memory:.0%} of the memory.\n"
    )


def unpacked(file: Path, scratch: Path) -> Path:
    if file.suffix != ".xz":
        return file
    (scratch / file.stem).write_bytes(lzma.decompress(file.read_bytes()))
    return scratch / file.stem


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help=".mlir, .ll or .json, also packed as .xz")
    parser.add_argument("--work", action="append", choices=sorted({work.name for work in WORKS} | {"all"}))
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/secateur")
    parser.add_argument("--runs", type=int, default=5, help="the fastest of these counts")
    parser.add_argument("--patience", type=float, default=6, help="seconds after which a peer is not run again")
    parser.add_argument("--timeout", type=int, default=60, help="seconds after which a run is given up")
    parser.add_argument("--jax", type=Path, help="a Python that has jax, the peer for StableHLO in custom form")
    parser.add_argument("--paddle", type=Path, help="a Python that has paddlepaddle, the peer for PIR")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        files = [unpacked(file, scratch) for file in args.files] or generate(scratch)
        plan = {file: works_for(file, args.work) for file in files}
        for work in WORKS:
            chosen = [file for file in files if work in plan[file]]
            if not chosen:
                continue
            print(f"### {work.title}\n\nEach cell is ours / the peer's.\n")
            print("| File | Ops | Wall ms | Speed-up | CPU ms | Peak MB | Ops left |\n|---|--:|--:|--:|--:|--:|--:|")
            rows = []
            for file in chosen:
                rows.append(compare(work, file, args, scratch))
                print("|", " | ".join([rows[-1].name, f"{rows[-1].ops:,}", *cells(rows[-1])]), "|", flush=True)
            print(summary(rows))
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failed, OSError) as error:
        sys.exit(f"benchmark: {error}")
