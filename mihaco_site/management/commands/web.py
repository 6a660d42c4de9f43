from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from mihaco_site import serving
from mihaco_site.supervisor import stop_signal


class Command(BaseCommand):
    help = "Run the site alone. Its runs wait until a `mihaco worker` takes them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        serving.add_arguments(parser)

    def handle(self, *, host: str, port: int, no_baselines: bool, **_: Any) -> None:
        listener = serving.listen(host, port)
        sign_in = serving.prepare(baselines=not no_baselines)
        stop = stop_signal()
        serving.serve_in_background(listener, sign_in)
        stop.wait()
