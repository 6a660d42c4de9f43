"""What views need in order to refuse."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

View = Callable[..., HttpResponseBase]


def person(request: HttpRequest) -> User:
    """For a view that only those who are signed in can reach."""
    return cast(User, request.user)


def staff_required(view: View) -> View:
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not request.user.is_staff:
            raise PermissionDenied(
                "Only staff may change configurations, scenarios and prices, or delete a run."
            )
        return view(request, **arguments)

    return guarded
