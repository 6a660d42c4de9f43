"""Where the program, its bundled files and its data live."""

import os
from pathlib import Path

import platformdirs

PACKAGES = Path(__file__).resolve().parent.parent
_IN_WHEEL = PACKAGES / "mihaco_site" / "bundled"

# The checkout, or the wheel's copy of its tasks/, _solutions/, scenarios/, templates/ and static/.
BUNDLE = _IN_WHEEL if _IN_WHEEL.is_dir() else PACKAGES


def home() -> Path:
    return _from_environment("MIHACO_HOME") or platformdirs.user_data_path("mihaco")


def suite_root() -> Path:
    return _from_environment("MIHACO_SUITE") or BUNDLE


def private_folders(*others: Path) -> tuple[Path, ...]:
    """What no solution or agent may see, wherever it lies."""
    return (BUNDLE, suite_root(), home(), *others)


def _from_environment(name: str) -> Path | None:
    value = os.environ.get(name)
    return Path(value).expanduser().resolve() if value else None
