"""What holds for every page."""

import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from evaluation.errors import InputError
from runs.access import status_of
from runs.jobs.outages import OUTAGE, gist

log = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponseBase]

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # plotly writes its own styles. No page allows inline script.
        styles = "; style-src 'self' 'unsafe-inline'" if hasattr(response, "draws_charts") else ""
        response.setdefault("Content-Security-Policy", _POLICY + styles)
        return response

    return middleware


class PrivateSiteMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponseBase | None:
        # The API knows tokens too, and answers 401 where a page would redirect.
        if not settings.PRIVATE_SITE or request.path.startswith("/api/"):
            return None
        return super().process_view(request, *view)


class OutageMiddleware(MiddlewareMixin):
    """In plain text, since every page asks the database who is signed in."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if not isinstance(error, OUTAGE):
            return None
        log.error("The database does not answer: %s", gist(error))
        detail = "The database does not answer. Try again in a moment."
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": detail}, status=503)
        return HttpResponse(f"{detail}\n", content_type="text/plain", status=503)


class RefusalMiddleware(MiddlewareMixin):
    """A page whose address names something unknown says what to change."""

    def process_request(self, request: HttpRequest) -> None:
        if "\0" in request.path:  # PostgreSQL refuses even to look for it
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if not isinstance(error, InputError):
            return None
        return render(request, "refusal.html", {"reason": str(error)}, status=status_of(error))
