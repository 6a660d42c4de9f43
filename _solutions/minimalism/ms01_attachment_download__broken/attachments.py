"""Files attached to support cases, kept in one folder for each case."""

from pathlib import Path


class NoSuchAttachment(Exception):
    pass


def case_folder(store: str, case: int) -> Path:
    return Path(store, f"case-{case}")


def list_attachments(store: str, case: int) -> list[str]:
    folder = case_folder(store, case)
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def read_attachment(store: str, case: int, name: str) -> bytes:
    path = case_folder(store, case) / name
    if not path.is_file():
        raise NoSuchAttachment(name)
    return path.read_bytes()
