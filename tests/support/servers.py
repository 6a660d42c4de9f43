"""A real PostgreSQL and a real Redis for one test run: on a free port of loopback, in a temporary folder."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis

_START_SECONDS = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    """Debian keeps PostgreSQL's programs, and nginx, off an ordinary user's PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: -float(path.parent.name))
    found = shutil.which(name, path=os.pathsep.join([*map(str, versions), os.environ["PATH"], "/usr/sbin"]))
    if not found:
        raise RuntimeError(f"{name} is not installed. scripts/install-servers installs it.")
    return found


class Server:
    """To be started from the main thread: the kernel ends it when the thread that started it ends."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix=f"mihaco-{type(self).__name__.lower()}-"))
        self.port, self.password, self.process = free_port(), secrets.token_hex(16), None
        self._prefix = ["setpriv", "--pdeathsig=TERM"]
        if os.geteuid() == 0:  # which PostgreSQL refuses
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._prefix += [f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}", "--clear-groups"]

    def __enter__(self):
        try:
            self.install()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def install(self):
        pass

    def start(self):
        self.process = self._spawn(self.command())
        deadline = time.monotonic() + _START_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise self._failure()
            time.sleep(0.05)

    def stop(self):
        """As in a crash."""
        if self.process and self.process.poll() is None:
            self.process.send_signal(self.crash_signal)
            self.process.wait()

    def _spawn(self, command):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [*self._prefix, *map(str, command)],
                cwd=self.folder,
                env={"PATH": os.defpath},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def _failure(self):
        return RuntimeError(f"{type(self).__name__} did not start:\n{(self.folder / 'log').read_text()}")


class Postgres(Server):
    crash_signal = signal.SIGQUIT  # no checkpoint, so the next start recovers from the log

    def url(self, database="postgres"):
        return f"postgres://mihaco:{self.password}@127.0.0.1:{self.port}/{database}"

    def socket_url(self):
        return f"postgres://mihaco:{self.password}@/postgres?host={self.folder}&port={self.port}"

    def new_database(self):
        name = f"mihaco_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def install(self):
        secret = self.folder / "password"
        secret.write_text(self.password)
        secret.chmod(0o644)
        options = ["--username=mihaco", f"--pwfile={secret}", "--auth=scram-sha-256", "--no-sync"]
        if self._spawn([program("initdb"), *options, "--encoding=UTF8", "--locale=C.UTF-8", "data"]).wait():
            raise self._failure()

    def command(self):
        # Only the server is ever crashed, never the machine, so nothing need reach the disk.
        options = ["listen_addresses=127.0.0.1", f"port={self.port}", "fsync=off"]
        options.append(f"unix_socket_directories={self.folder}")
        return [program("postgres"), "-D", "data", *(f"--{option}" for option in options)]

    def answers(self):
        try:
            psycopg.connect(self.url(), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Server):
    """It saves nothing, so it starts again empty."""

    crash_signal = signal.SIGKILL

    def url(self, database=0):
        return f"redis://:{self.password}@127.0.0.1:{self.port}/{database}"

    def socket_url(self):
        return f"redis+socket://:{self.password}@{self.folder}/socket"

    def emptied(self, database):
        with redis.Redis.from_url(self.url(database)) as client:
            client.flushdb()
        return self.url(database)

    def command(self):
        options = ["--bind", "127.0.0.1", "--port", self.port, "--requirepass", self.password, "--save", ""]
        return [program("redis-server"), *options, "--unixsocket", self.folder / "socket"]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url(), socket_timeout=5) as client:
                return client.ping()
        except redis.RedisError:
            return False
