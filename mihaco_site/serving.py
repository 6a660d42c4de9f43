"""The web server: what `web` runs alone and `up` runs beside the workers."""

import argparse
import errno
import os
import socket
import threading
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from waitress.server import create_server

from evaluation.errors import InputError
from evaluation.limits import MB, Limits
from evaluation.sandbox.availability import sandbox_problem
from mihaco_site.first_admin import sign_in_advice
from mihaco_site.preparation import prepared_database
from runs.baselines import queue_baselines
from runs.jobs import broker
from runs.jobs.routing import address_of
from runs.models import Stage
from runs.revisions import sync_suite

_THREADS = 8
# A body that is only somewhat too large is read, so that its sender gets a message and not a reset.
_BODY_SLACK = 512 * MB
# Only a proxy on this machine is believed about who is calling.
_BEHIND_PROXY: dict[str, Any] = {
    "url_scheme": "https",
    "trusted_proxy": "127.0.0.1",
    "trusted_proxy_headers": "x-forwarded-for",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 takes any free port")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: loopback)")
    parser.add_argument("--no-baselines", action="store_true", help="do not grade the reference solutions")


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown address"
        raise InputError(f"Cannot listen on {host}, port {port}: {reason}.") from None


def prepare(*, baselines: bool) -> str:
    """Returns how to sign in."""
    Limits.from_environment()  # a mistyped limit stops the start, and not the first upload
    with prepared_database():
        for revision in sync_suite():
            broker.create(address_of(revision, stage) for stage in Stage)
            if baselines:
                queue_baselines(revision)
        advice = sign_in_advice()
    connection.close()
    return advice


def serve_in_background(listener: socket.socket, sign_in: str) -> None:
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=_THREADS,
        max_request_body_size=Limits.from_environment().zip_mb * MB + _BODY_SLACK,
        asyncore_use_poll=True,
        **(_BEHIND_PROXY if settings.BEHIND_HTTPS else {}),
    )
    threading.Thread(target=server.run, name="web", daemon=True).start()
    host, port = listener.getsockname()[:2]
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}{reverse('board')}"
    lines = [f"MiHaCo is running at {address}", sign_in, f"Its data is in {settings.DATA_FOLDER}"]
    if problem := sandbox_problem():
        lines.append(f"There is no sandbox, so only staff may upload. {problem}")
    print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
