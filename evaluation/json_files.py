import json
import os
import tempfile
from pathlib import Path

from evaluation.errors import InputError


def write_json(path: Path, value: object) -> None:
    """Atomically: a reader finds the old file or the new one, whenever the writer is stopped."""
    text = json.dumps(value, indent=2, allow_nan=False) + "\n"
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            path.write_text(text, encoding="utf-8")
            return
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".mihaco-") as folder:
            draft = Path(folder, path.name)
            draft.write_text(text, encoding="utf-8")
            os.replace(draft, path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
