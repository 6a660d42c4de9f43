"""The Python that runs graders and solutions, and the folders that it needs inside a sandbox."""

import functools
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from evaluation.errors import InputError
from evaluation.sandbox.bubblewrap import Mount

_DESCRIBE = """
import json, os, platform, site, sys
real_prefix = os.path.dirname(os.path.dirname(os.path.realpath(sys.executable)))
print(json.dumps({
    "version": platform.python_version(),
    "prefixes": [sys.prefix, sys.base_prefix, real_prefix],
    "site_packages": site.getsitepackages(),
}))
"""


@dataclass(frozen=True)
class Interpreter:
    executable: str
    version: str
    prefixes: tuple[str, ...]
    site_packages: tuple[str, ...]

    @property
    def mounts(self) -> tuple[Mount, ...]:
        folders = {Path(prefix) for prefix in self.prefixes} - {Path("/"), Path("/usr")}
        return tuple(Mount(folder) for folder in sorted(folders))

    @property
    def bundles(self) -> tuple[Path, ...]:
        """Where an installed MiHaCo keeps its copy of the suite, among the packages that solutions see."""
        return tuple(Path(folder, "mihaco_site", "bundled") for folder in self.site_packages)


def grading_interpreter() -> Interpreter:
    return _describe(os.environ.get("MIHACO_GRADING_PYTHON") or sys.executable)


@functools.cache
def _describe(name: str) -> Interpreter:
    found = shutil.which(os.path.expanduser(name))
    if not found:
        raise InputError(f"MIHACO_GRADING_PYTHON names {name}, which is not a program.")
    # Not resolved: a virtual environment is recognised by where its link lies.
    executable = os.path.abspath(found)
    answer = subprocess.run([executable, "-I", "-c", _DESCRIBE], capture_output=True, check=False)
    try:
        facts = json.loads(answer.stdout)
    except ValueError:
        raise InputError(f"MIHACO_GRADING_PYTHON names {name}, which does not run as Python.") from None
    prefixes = (*facts["prefixes"], *_prefixes_along_links(Path(executable)))
    return Interpreter(executable, facts["version"], prefixes, tuple(facts["site_packages"]))


def _prefixes_along_links(path: Path) -> list[str]:
    """Version managers reach the real interpreter through links in other folders."""
    prefixes = []
    while path.is_symlink():
        path = Path(os.path.normpath(path.parent / path.readlink()))
        if (path.parent.parent / "lib").is_dir() and any((path.parent.parent / "lib").glob("python3*/os.py")):
            prefixes.append(str(path.parent.parent))
    return prefixes
