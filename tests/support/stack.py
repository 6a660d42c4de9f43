"""The database and the broker that the tests use. TEST_STACK=postgres starts PostgreSQL and Redis."""

import atexit
import os
from contextlib import ExitStack

from tests.support.servers import Postgres, Redis

STACK = os.environ.get("TEST_STACK") or "sqlite"
if STACK not in ("sqlite", "postgres"):
    raise SystemExit(f"TEST_STACK is {STACK!r}, but it should be sqlite or postgres.")

_servers = ExitStack()
atexit.register(_servers.close)
postgres = _servers.enter_context(Postgres()) if STACK == "postgres" else None
redis = _servers.enter_context(Redis()) if STACK == "postgres" else None


def shared_variables():
    """For the site in the tests' own process. Socket files still answer after a test has left the network."""
    return {"DATABASE_URL": postgres.socket_url(), "REDIS_URL": redis.socket_url()} if postgres else {}


def fresh_variables():
    """For the commands that one test starts: an empty database and an empty broker."""
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.emptied(1)} if postgres else {}
