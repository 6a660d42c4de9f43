"""Does any damaged input crash, stall or swell one of MiHaCo's own parsers? Target: none."""

import argparse
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
import traceback
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from evaluation.limits import MB
from tests.support.fuzzing import TARGETS, run_case

CPU_SECONDS = 5  # for one case
MEMORY_MB = 512  # beyond what the imports took


def work(target: str, numbers: range, parent: Connection) -> None:
    cap = psutil.Process().memory_info().data + MEMORY_MB * MB
    resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    for number in numbers:
        # Nothing handles this signal, so it also ends a loop in C.
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        try:
            parent.send("taken" if run_case(target, number) else "refused")
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            parent.send(f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}")


def outcomes_of(target: str, numbers: range) -> list[str]:
    """One for each case. A process that dies is replaced, and its case is a fault."""
    outcomes: list[str] = []
    while rest := numbers[len(outcomes) :]:
        ours, theirs = multiprocessing.Pipe(duplex=False)
        worker = multiprocessing.get_context("fork").Process(target=work, args=(target, rest, theirs))
        worker.start()
        theirs.close()
        try:
            while len(outcomes) < len(numbers):
                outcomes.append(ours.recv())
        except EOFError:
            worker.join()
            stalled = worker.exitcode == -signal.SIGPROF
            outcomes.append(f"over {CPU_SECONDS} s of CPU time" if stalled else f"exit {worker.exitcode}")
        worker.join()
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", choices=TARGETS, action="append", help="default: all")
    parser.add_argument("--cases", type=int, default=20_000, help="for each target (default: 20000)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--replay", action="store_true", help="run the first case alone, with its traceback")
    given = parser.parse_args()
    numbers, faults = range(given.first, given.first + given.cases), 0
    for target in given.target or TARGETS:
        if given.replay:
            print(target, "taken" if run_case(target, given.first) else "refused")
            continue
        outcomes = outcomes_of(target, numbers)
        counts = Counter(outcomes)
        taken, refused = counts.pop("taken", 0), counts.pop("refused", 0)
        print(f"{target}: {taken:,} taken, {refused:,} refused, {counts.total():,} faults", flush=True)
        for fault, count in counts.items():
            print(f"  {count} x {fault}: --target {target} --first {numbers[outcomes.index(fault)]} --replay")
        faults += counts.total()
    return int(faults > 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        # Nobody's own login or prices are read, and a process that is killed leaves nothing behind.
        os.environ["HOME"] = os.environ["MIHACO_HOME"] = tempfile.tempdir = name
        raise SystemExit(main())
