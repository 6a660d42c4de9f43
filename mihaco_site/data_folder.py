"""The data folder, and the secret key that is generated into it."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

from evaluation import locations
from evaluation.errors import InputError


def open_data_folder() -> Path:
    folder = locations.home()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot create {folder}: {error.strerror}. Set MIHACO_HOME.") from None
    if not os.access(folder, os.W_OK):
        raise InputError(f"Cannot write to {folder}. Set MIHACO_HOME to a folder of your own.")
    return folder


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # A link appears whole or not at all, so two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, contextlib.suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()
