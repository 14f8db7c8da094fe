"""Forecasts how well each method would use many cores, on a machine that has few.

The scheduler gives every runnable thread an equal share, so a run on 64 threads is a run on 64
cores in slow motion. If k threads are runnable while the process uses some CPU time, 64 cores
would need a k-th of that time. Memory bandwidth is not modelled.

Usage: python3 tests/bench/many_cores.py [PROGRAM [NAME...]]
"""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

THREADS = 64
# Each takes from half a minute to three minutes on one core.
JOBS = {
    "layer tree": "enumerate -n 13",
    "card tree": "enumerate --group affine -n 19",
    "lightest-card tree": "enumerate -n 16 --where 'set>=17' --rule many-matches-2",
    "column tree": "enumerate --deck 2^16 -n 6",
    "sections": "enumerate --deck 3^5 --group affine --avoid set -n 41",
    "two layers": "enumerate --deck 3^6 --group affine --avoid set -n 110..113",
    "extreme layers": "enumerate --group affine -n 30 --where 'set<=30'",
    "branch and bound": "enumerate --deck 12^2 --group auto --meet 'gridline<=2' -n 24",
}


def fields(stat: Path) -> list[str]:
    try:
        return stat.read_text().rpartition(")")[2].split()
    except OSError:
        return ["gone"]


def cpu_by_runnable_threads(command: list[str]) -> dict[int, float]:
    used: dict[int, float] = {}
    before = 0.0
    # Without its lower priority, the run would starve this loop of samples.
    with subprocess.Popen(["nice", "-n", "19", *command], stdout=subprocess.DEVNULL) as run:
        folder = Path(f"/proc/{run.pid}")
        while len(process := fields(folder / "stat")) > 1 and process[0] != "Z":
            runnable = sum(fields(stat)[0] == "R" for stat in folder.glob("task/*/stat"))
            now = (int(process[11]) + int(process[12])) / os.sysconf("SC_CLK_TCK")
            threads = min(max(runnable, 1), THREADS)
            used[threads] = used.get(threads, 0) + now - before
            before = now
            time.sleep(0.01)
    if run.returncode != 0:
        sys.exit(f"{shlex.join(command)} ended with {run.returncode}")
    return used


def main(program: str = "build/isodeck", *names: str) -> None:
    print("| Method | Command | CPU seconds | Serial | Tails | Forecast | Cores used |")
    for name in names or JOBS:
        options = [*shlex.split(JOBS[name]), "--quiet", "--threads", str(THREADS)]
        used = cpu_by_runnable_threads([program, *options])
        total = sum(used.values())
        forecast = sum(seconds / threads for threads, seconds in used.items())
        serial = used.get(1, 0)
        tails = forecast - serial - (total - serial) / THREADS
        print(
            f"| {name} | `{JOBS[name]}` | {total:.0f} | {serial:.2f} | {tails:.2f} "
            f"| {forecast:.2f} | {total / THREADS / forecast:.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
