"""What django-axes needs to know in order to pause someone who guesses at a password."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize


def name_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """As the form has normalised it, and no longer than the column in which it is counted."""
    return (credentials or {}).get("username", "")[:255]


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    minutes = settings.SIGN_IN_PAUSE_MINUTES
    reason = (
        f"Signing in under this name has failed {settings.AXES_FAILURE_LIMIT} times "
        f"(MIHACO_SIGN_IN_ATTEMPTS). Try again in {minutes} minute{pluralize(minutes)}."
    )
    response = render(request, "refusal.html", {"reason": reason}, status=429)
    response["Retry-After"] = str(minutes * 60)
    return response
