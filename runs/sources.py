"""Submitted files and diffs, made ready to be read on a page."""

from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import DiffLexer, PythonLexer, TextLexer

from evaluation.suite.files import Files

# Python alone is coloured: some other lexers take minutes over text that was made to slow them.
_LEXERS: dict[str, type[Lexer]] = {
    "py": PythonLexer,
    **dict.fromkeys(("md", "txt", "rst", "json", "yaml", "yml", "toml", "cfg", "ini", "csv"), TextLexer),
    **dict.fromkeys(("sh", "sql", "html", "css", "js", "j2"), TextLexer),
}
_PAGE_BYTES = 300_000


@dataclass(frozen=True)
class Listing:
    name: str
    size: int
    html: SafeString | None  # None where it is offered only in the download


def listings(files: Files) -> list[Listing]:
    found, room = [], _PAGE_BYTES
    for name, content in sorted(files.items(), key=lambda file: (not file[0].endswith(".py"), file[0])):
        lexer, html = _LEXERS.get(name.rpartition(".")[2].lower()), None
        if lexer and len(content) <= room:
            room -= len(content)
            html = _coloured(content.decode(errors="replace"), lexer)
        found.append(Listing(name, len(content), html))
    return found


def coloured_diff(diff: str) -> SafeString:
    return _coloured(diff, DiffLexer)


def _coloured(text: str, lexer: type[Lexer]) -> SafeString:
    return mark_safe(highlight(text, lexer(stripnl=False), HtmlFormatter(nowrap=True)))  # it escapes
