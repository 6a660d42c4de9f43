"""Two records of what happened that do not depend on MiHaCo's own bookkeeping."""

import socketserver
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import connection

_NOTE = "INSERT INTO drill_steps VALUES (OLD.id, OLD.stage, OLD.state, NEW.stage, NEW.state);"
_CHANGED = "WHEN (OLD.stage <> NEW.stage OR OLD.state <> NEW.state)"
_BODY = f"$$BEGIN {_NOTE} RETURN NULL; END$$"
_TRIGGER = f"CREATE TRIGGER drill_step AFTER UPDATE ON runs_trial FOR EACH ROW {_CHANGED}"
_STATEMENTS = {
    "sqlite": [f"{_TRIGGER} BEGIN {_NOTE} END"],
    "postgresql": [
        f"CREATE FUNCTION drill_note() RETURNS trigger LANGUAGE plpgsql AS {_BODY}",
        f"{_TRIGGER} EXECUTE FUNCTION drill_note()",
    ],
}


@dataclass(frozen=True)
class Ending:
    """An agent got to its last line."""

    nonce: str
    configuration: str
    machine: str
    at: float


@dataclass(frozen=True)
class Step:
    trial: int
    from_stage: str
    from_state: str
    to_stage: str
    to_state: str


@contextmanager
def hearing_agents() -> Iterator[tuple[int, list[Ending]]]:
    """The port on loopback at which agents report, and their reports."""
    endings: list[Ending] = []

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            endings.append(Ending(*self.request[0].decode().split(), at=time.monotonic()))

    with socketserver.UDPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1], endings
        finally:
            server.shutdown()


def record_steps() -> None:
    """From now on the database itself notes every committed change of a trial's stage or state."""
    columns = "trial bigint, from_stage text, from_state text, to_stage text, to_state text"
    with connection.cursor() as cursor:
        for statement in (f"CREATE TABLE drill_steps ({columns})", *_STATEMENTS[connection.vendor]):
            cursor.execute(statement)


def steps() -> list[Step]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM drill_steps")
        return [Step(*row) for row in cursor.fetchall()]
