"""What a turn did to the workspace."""

import difflib
import re
from typing import Literal

from evaluation.agents.records import FileChange
from evaluation.suite.files import Files

# difflib's time grows with the product of the two lengths.
_MAX_LINE_PAIRS = 100_000_000
# Each line costs far more memory than its text. What a turn changes beyond this is listed with no diff.
_MAX_BYTES = 2_000_000


def changes_between(before: Files, after: Files) -> tuple[FileChange, ...]:
    changes, room = [], _MAX_BYTES
    for name in sorted({*before, *after}):
        if (old := before.get(name)) != (new := after.get(name)):
            size = len(old or b"") + len(new or b"")
            changes.append(change := _change(name, old, new, fits=size <= room))
            room -= size if change.diff else 0
    return tuple(changes)


def _change(name: str, old: bytes | None, new: bytes | None, *, fits: bool) -> FileChange:
    kind: Literal["added", "modified", "deleted"]
    kind = "added" if old is None else "deleted" if new is None else "modified"
    if not fits or b"\0" in (old or b"") or b"\0" in (new or b""):
        return FileChange(path=name, kind=kind, diff="")
    source, target = "/dev/null" if old is None else f"a/{name}", "/dev/null" if new is None else f"b/{name}"
    removed, added = _lines(old), _lines(new)
    if len(removed) * len(added) <= _MAX_LINE_PAIRS:
        lines = list(difflib.unified_diff(removed, added, source, target))
    else:
        lines = [f"--- {source}\n", f"+++ {target}\n", f"@@ -1,{len(removed)} +1,{len(added)} @@\n"]
        lines += [*(f"-{line}" for line in removed), *(f"+{line}" for line in added)]
    ended = (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return FileChange(path=name, kind=kind, diff="".join(ended))


def _lines(content: bytes | None) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", (content or b"").decode(errors="replace"))
