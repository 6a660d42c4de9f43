"""What the pages of figures share."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leaderboard.scopes import Scope

_WITH_CHARTS = ("board", "usage", "history")


def figures_page(
    request: HttpRequest, template: str, scope: Scope, status: int = 200, **context: object
) -> HttpResponse:
    response = render(request, f"leaderboard/{template}.html", {"scope": scope, **context}, status=status)
    if template in _WITH_CHARTS:
        response.draws_charts = True  # type: ignore[attr-defined]  # read by the Content-Security-Policy
    return response
