"""How do the leaderboard and a comparison scale, on 50 synthetic configurations with 1 and 10 runs each?"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

CONFIGURATIONS = 50
ROUNDS = 9
MOST_GROWTH = 3
PAGES = {"leaderboard": "/", "comparison": "/compare/?c=1&c=2"}


def measure(address: str) -> tuple[float, int]:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client, times = Client(SERVER_NAME="localhost"), []
    for _ in range(ROUNDS + 1):
        with CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            if client.get(address).status_code != 200:
                sys.exit(f"{address} failed.")
            times.append(time.perf_counter() - start)
    return statistics.median(times[1:]), len(queries)


def main() -> int:
    import django

    django.setup()
    from mihaco_site.preparation import prepared_database
    from runs.models import Trial
    from runs.revisions import sync_suite
    from tests.support.synthetic_boards import fill_board

    with prepared_database():
        sync_suite()
    figures = []
    for seeds in (range(1), range(1, 10)):
        for seed in seeds:
            fill_board(range(CONFIGURATIONS), seed=seed)
        figures.append({name: measure(address) for name, address in PAGES.items()})
        for name, (seconds, queries) in figures[-1].items():
            print(
                f"{Trial.objects.count():,} trials, {name}: {seconds * 1000:.0f} ms, {queries} queries",
                flush=True,
            )
    small, large = figures
    for name in PAGES:
        print(f"{name}: {large[name][0] / small[name][0]:.2f} times as long (target: at most {MOST_GROWTH})")
    return int(any(large[n][0] > MOST_GROWTH * small[n][0] or large[n][1] > small[n][1] for n in PAGES))


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)  # never fill a real site
        os.environ.update(MIHACO_HOME=home, DJANGO_SETTINGS_MODULE="mihaco_site.settings")
        raise SystemExit(main())
