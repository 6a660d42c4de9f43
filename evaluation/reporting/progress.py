"""Progress of a command: a bar on a terminal, plain lines in a pipe."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Untrusted text, unable to move a terminal's cursor or set its title."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


@contextmanager
def progress(total: int, description: str) -> Iterator[Callable[[str], None]]:
    """Gives a function to call, with a line that reports it, whenever one of `total` steps is done."""
    if not sys.stdout.isatty():
        yield lambda line: print(printable(line), end="\n" if line else "", flush=True)
        return
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    with Progress(*columns, TimeElapsedColumn(), transient=True) as bar:
        steps = bar.add_task(description, total=total)

        def advance(line: str) -> None:
            if line:
                bar.console.out(printable(line), highlight=False)
            bar.advance(steps)

        yield advance
