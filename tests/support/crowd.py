"""Many people at once, on a running site."""

import http.client
import itertools
import threading
import urllib.error
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

NO_ANSWER = "no answer"


def status_of(url):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=120) as answer:
            answer.read()
            return answer.status
    except urllib.error.HTTPError as error:
        return error.code
    except (OSError, http.client.HTTPException):
        return NO_ANSWER


@contextmanager
def polling(site, paths, *, readers, pause):
    """Gives a count of the statuses that the readers got, which is whole when the block ends."""
    statuses, over, lock = Counter(), threading.Event(), threading.Lock()

    def read():
        for path in itertools.cycle(paths):
            status = status_of(site.url + path)
            with lock:
                statuses[status] += 1
            if over.wait(pause):
                return

    with ThreadPoolExecutor(readers) as pool:
        futures = [pool.submit(read) for _ in range(readers)]
        try:
            yield statuses
        finally:
            over.set()
    for future in futures:
        future.result()


def upload_at_once(site, files):
    """The runs' ids. Any refusal or failure is raised."""
    site.api("leaderboard")  # gets the token, before the race
    start = threading.Barrier(len(files))

    def send(number, file):
        start.wait()
        return site.upload(file, f"crowd {number % 5}")  # some race to create one configuration

    with ThreadPoolExecutor(len(files)) as pool:
        return list(pool.map(send, itertools.count(), files))
