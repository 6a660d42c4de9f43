"""Does each limit take what is just within it, and refuse what is just past it, in bounded time and memory?

It takes a quarter of an hour, because an agent really waits out its 900 seconds.
"""

import argparse
import os
import resource
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from evaluation.limits import MB
from tests.support.limit_trials import STOPPED, TRIALS

# For the engine's own process, which also makes the input. Graders and solutions have their own limits.
MEMORY_MB = 1024
CPU_SECONDS = 60
WALL_SECONDS = 600  # beyond the time for which an agent is asked to wait


def attempt(name: str, side: str, folder: str) -> None:
    """In a process of its own."""
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MB * MB, resource.RLIM_INFINITY))
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    problem = TRIALS[name].problem(Path(folder), past=side == "past")
    used = resource.getrusage(resource.RUSAGE_SELF)
    # Some code goes on after a MemoryError, so the cap alone would not show that it was reached.
    if used.ru_maxrss / 1024 > 0.9 * MEMORY_MB:
        problem = problem or "reached the memory cap"
    print(f"{used.ru_utime + used.ru_stime:5.1f} s {used.ru_maxrss // 1024:5} MB  {problem or 'holds'}")
    sys.exit(bool(problem))


def holds(name: str, side: str) -> bool:
    amount = TRIALS[name].amount(past=side == "past")
    seconds = WALL_SECONDS + amount * (TRIALS[name].words == STOPPED)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, __file__, "--attempt", name, side, folder]
        environment = os.environ | {"HOME": folder, "MIHACO_HOME": f"{folder}/data"}
        try:
            done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=seconds)
            words = done.stdout.strip("\n") or f"exit {done.returncode}: {done.stderr.strip()[-200:]}"
            held = done.returncode == 0
        except subprocess.TimeoutExpired:
            words, held = f"no end in {seconds} s", False
    print(f"{name:22} {side:6} {amount:>13,}  {words}", flush=True)
    return held


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="WORD", help="the trials with this in their name")
    parser.add_argument("--attempt", nargs=3, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.attempt:
        attempt(*given.attempt)
    cases = [(name, side) for name in TRIALS if given.only in name for side in ("within", "past")]
    if not cases:
        parser.error(f"no trial has {given.only!r} in its name: {', '.join(TRIALS)}")
    with ThreadPoolExecutor(len(cases)) as pool:
        # Agents that only sleep do so side by side.
        waiting = {case: pool.submit(holds, *case) for case in cases if TRIALS[case[0]].words == STOPPED}
        results = [holds(*case) for case in cases if case not in waiting]
        results += [future.result() for future in waiting.values()]
    print(
        f"{sum(results)} of {len(results)} hold, within {MEMORY_MB} MB and {CPU_SECONDS} s of CPU time each."
    )
    return int(not all(results))


if __name__ == "__main__":
    raise SystemExit(main())
