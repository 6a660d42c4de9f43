"""A real `mihaco up` in processes of its own, used over HTTP."""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import urllib.request
from contextlib import closing, suppress

import psutil
import psycopg
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from evaluation.locations import PACKAGES
from tests.support.site import wait_for

MIHACO = [sys.executable, str(PACKAGES / "manage.py")]
PASSWORD = "a password for tests"


def mihaco(*arguments, **variables):
    command = [*MIHACO, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables, timeout=120)


class RunningSite:
    role = ("up", "--port", "0")

    def __init__(self, folder, suite, *flags, **variables):
        self.folder, self.flags = folder, flags
        self.variables = {"MIHACO_HOME": str(folder / "data"), "MIHACO_SUITE": str(suite), **variables}
        self.token = self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    def start(self):
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [*MIHACO, *self.role, *self.flags],
                env=os.environ | self.variables,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.url = next(iter(re.findall(r"http://[\d.:]+", self.output)), None)  # a worker has none
        return self

    def stop(self, how=signal.SIGINT):
        """Signals the whole foreground group, as a terminal does. Returns the processes that it had."""
        family = self.family()
        os.killpg(self.process.pid, how)
        self.process.wait(120)
        return family

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def running(self, word):
        """Its descendants that have `word` among their arguments."""
        found = []
        for process in self.family():
            with suppress(psutil.Error):
                found += [process] * (word in process.cmdline())
        return found

    def command(self, *arguments):
        done = mihaco(*arguments, **self.variables)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def define(self, **agent):
        code = (
            "from runs.configurations import AgentConfiguration, save_configuration;"
            f"save_configuration(AgentConfiguration(**{agent!r}))"
        )
        self.command("shell", "--no-imports", "-c", code)

    def api(self, path, body=None, content_type="application/json"):
        self.token = self.token or self.command("token").strip()
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": content_type}
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", body, headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as answer:
            return json.load(answer)

    def upload(self, file, name):
        body = encode_multipart(BOUNDARY, {"file": file, "configuration": name})
        return self.api("uploads", body, MULTIPART_CONTENT)["id"]

    def launch(self, **body):
        return self.api("runs", json.dumps(body).encode())["id"]

    def finished(self, id):
        return wait_for(
            lambda: (run := self.api(f"runs/{id}"))["status"] not in ("queued", "running") and run
        )

    def sql(self, query):
        url = (os.environ | self.variables).get("DATABASE_URL")
        file = os.path.join(self.variables["MIHACO_HOME"], "mihaco.sqlite3")
        with closing(psycopg.connect(url) if url else sqlite3.connect(file, timeout=60)) as database:
            return database.execute(query).fetchall()


def alive(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            found += [process] * (process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return found
