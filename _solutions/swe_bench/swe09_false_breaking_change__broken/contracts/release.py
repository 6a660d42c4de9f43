"""The release check."""

import json

from .examples import breaking_example
from .inclusion import is_within
from .model import ROOT


def bump(old, new):
    if not is_within(old, ROOT, new, ROOT) and breaking_example(old, new) is not None:
        return "major"
    return "patch" if is_within(new, ROOT, old, ROOT) else "minor"


def release_note(old, new):
    level = bump(old, new)
    return f"major: breaks {json.dumps(breaking_example(old, new))}" if level == "major" else level
