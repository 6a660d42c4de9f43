"""Does every trial end exactly once, with the score of an undisturbed run, while everything around it fails?

    .venv/bin/python benchmarks/fault_drill.py [--stack sqlite|postgres] [--trials 1000] [--seed 1]

The suite and the agents are synthetic. The web server, three workers, the sandbox, tmux, the database and
the broker are real. It needs `scripts/setup dev`, and `scripts/install-servers` for PostgreSQL and Redis.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

STACKS = ("sqlite", "postgres")
SETTINGS = {
    "MIHACO_HEARTBEAT_SECONDS": "2",
    "MIHACO_STALE_SECONDS": "20",
    "MIHACO_RETRY_SECONDS": "1",
    "MIHACO_STAGE_ATTEMPTS": "10",  # at this rate of kills, chance alone could use up the default three
    "MIHACO_AGENT_THREADS": "3",
    "MIHACO_GRADING_THREADS": "1",
}


def drill_on(stack: str, trials: int, seed: int, pause: float) -> int:
    import django

    from tests.support.servers import Postgres, Redis

    with ExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory(prefix="mihaco-drill-")))
        # Nothing of the caller's: no provider's key, and never a real site's database.
        path = os.environ["PATH"]
        os.environ.clear()
        os.environ.update(SETTINGS, PATH=path, HOME=str(folder), MIHACO_HOME=str(folder / "data"))
        os.environ["DJANGO_SETTINGS_MODULE"] = "mihaco_site.settings"
        postgres = redis = None
        if stack == "postgres":
            postgres, redis = held.enter_context(Postgres()), held.enter_context(Redis())
            os.environ.update(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url())
        django.setup()
        from benchmarks.drill.course import run_drill

        print(f"== {stack} ==", flush=True)
        return int(not run_drill(folder, postgres, redis, trials=trials, seed=seed, pause=pause))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--stack", choices=STACKS, help="default: one after the other")
    parser.add_argument("--trials", type=int, default=1000, help="at least so many meet the faults")
    parser.add_argument("--seed", type=int, default=1, help="of the order of faults and their victims")
    parser.add_argument("--pause", type=float, default=5, help="mean seconds between two faults")
    options = parser.parse_args()
    if options.trials < 1 or options.pause <= 0:
        parser.error("--trials and --pause must be above 0")
    if options.stack:
        return drill_on(options.stack, options.trials, options.seed, options.pause)
    # Django reads its settings once in a process.
    commands = [[sys.executable, __file__, *sys.argv[1:], "--stack", stack] for stack in STACKS]
    return max(abs(subprocess.call(command)) for command in commands)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    sys.exit(main())
