from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from mihaco_site.first_admin import the_admin
from mihaco_site.preparation import prepared_database
from runs.imports import Import, import_results
from runs.models import Status


class Command(BaseCommand):
    help = "Put a results file on the board, as self-reported by the admin. A file counts once."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a results.json, or the folder that holds one")
        parser.add_argument("--name", default="", help="the configuration's name (default: from the file)")
        parser.add_argument("--model", default="")
        parser.add_argument("--harness", default="")

    def handle(self, *, path: Path, name: str, model: str, harness: str, **_: Any) -> None:
        given = Import(path / "results.json" if path.is_dir() else path, name, model, harness)
        with prepared_database():
            imported = import_results(the_admin(), given)
        for run, is_new in imported:
            line = f"{'Imported' if is_new else 'Already imported'} as run {run.pk}: {run.configuration}."
            self.stdout.write(line if run.status == Status.DONE else f"{line} It has errors, so no rank.")
