"""Answers that a browser saves, and never renders."""

import csv
import io
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def csv_download(rows: Iterable[Iterable[object]], name: str) -> HttpResponse:
    """An unknown is an empty cell."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_as_text, row) for row in rows)
    return download(buffer.getvalue(), name, "text/csv; charset=utf-8")


def _as_text(cell: object) -> object:
    # A spreadsheet would run it as a formula.
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
