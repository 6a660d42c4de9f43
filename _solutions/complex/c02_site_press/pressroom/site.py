"""A site's state between builds."""

import json
from copy import deepcopy
from dataclasses import asdict
from typing import Any

from pressroom.build import Build, Helpers
from pressroom.records import Record
from pressroom.sources import Sources


class Site:
    def __init__(self, helpers: Helpers | None = None) -> None:
        self._helpers = dict(helpers or {})
        self._sources = Sources()
        self._records: dict[str, Record] = {}
        self._files: dict[str, str] = {}

    def write(self, path: str, text: str) -> None:
        self._sources.write(path, text)

    def delete(self, path: str) -> None:
        self._sources.delete(path)

    def set(self, key: str, value: Any) -> None:
        self._sources.data[key] = deepcopy(value)

    def unset(self, key: str) -> None:
        self._sources.data.pop(key, None)

    def build(self) -> dict[str, list[str]]:
        """Render what has become stale, and report what that changed."""
        build = Build(self._sources, self._records, self._helpers)
        before, self._files = self._files, build.run()
        self._records = build.records
        return {
            "rendered": sorted(build.rendered),
            "failed": sorted(name for name in build.needed if self._records[name].failed),
            "written": sorted(
                address for address, text in self._files.items() if before.get(address) != text
            ),
            "removed": sorted(before.keys() - self._files.keys()),
        }

    def files(self) -> dict[str, str]:
        return dict(self._files)

    def affected(self, path: str) -> list[str]:
        """The pages that an edit to a template would reach, directly or through embeds."""
        kind, names = "template", self._sources.names_served_by(path)
        found: list[str] = []
        while names:
            names = [
                page
                for page, record in self._records.items()
                if page not in found and record.asked(kind, names)
            ]
            found += names
            kind = "embed"
        return sorted(found)

    def save(self) -> str:
        records = {name: asdict(record) for name, record in self._records.items()}
        return json.dumps({"sources": asdict(self._sources), "records": records, "files": self._files})

    @classmethod
    def load(cls, text: str, helpers: Helpers | None = None) -> "Site":
        saved = json.loads(text)
        site = cls(helpers)
        site._sources = Sources(**saved["sources"])
        site._records = {name: Record.from_json(record) for name, record in saved["records"].items()}
        site._files = saved["files"]
        return site
