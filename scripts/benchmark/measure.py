"""What one process costs."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Timer


class Failed(Exception):
    """A command gave no result."""


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    peak: float
    """Resident megabytes."""


def run(command: Sequence[str | Path], timeout: int) -> Cost:
    """Runs `command` twice at most: see `peak_of_small`."""
    if shutil.which(command[0]) is None:
        raise Failed(f"no {Path(command[0]).name}")
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    alarm = Timer(timeout, child.kill)
    alarm.start()
    _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - start
    alarm.cancel()
    if status != 0:
        raise Failed(f"over {timeout} s" if wall >= timeout else f"{Path(command[0]).name} fails")
    return Cost(wall, usage.ru_utime + usage.ru_stime, peak_of_small(command) if wall < 0.5 else usage.ru_maxrss / 1024)


def peak_of_small(command: Sequence[str | Path]) -> float:
    """A child's peak starts at its parent's, so a small one is measured again under GNU time, which is tiny."""
    with tempfile.NamedTemporaryFile("r") as report:
        subprocess.run(["time", "-f", "%M", "-o", report.name, *command], capture_output=True, check=True)
        return int(report.read()) / 1024


def best(costs: list[Cost]) -> Cost:
    return min(costs, key=lambda cost: cost.wall)


def count_ops(binary: Path, file: Path) -> int | None:
    done = subprocess.run([binary, file, "--stats", "-o", os.devnull], capture_output=True, text=True, check=False)
    found = re.search(r"ops\s+([\d,]+)", done.stderr)
    return int(found[1].replace(",", "")) if done.returncode == 0 and found else None
