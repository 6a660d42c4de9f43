"""Build hook that puts the suite, templates and static files into the wheel."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLED = ("tasks", "_solutions", "scenarios", "templates", "static")


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads the checkout, where a second copy would only go stale.
        if version == "standard":
            present = [name for name in BUNDLED if Path(self.root, name).is_dir()]
            build_data["force_include"].update({name: f"mihaco_site/bundled/{name}" for name in present})
