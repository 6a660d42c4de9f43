"""Who is calling the API. `request.user` is set, as on a page."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest
from ninja.security import HttpBearer

from runs.access import Viewer
from runs.models import ApiToken


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if owner := ApiToken.owner_of(token):
            request.user = owner
        return owner


def _browser(request: HttpRequest) -> Viewer | None:
    # A wrong token is refused, lest its sender take a visitor's view for their own.
    if "Authorization" in request.headers or (settings.PRIVATE_SITE and not request.user.is_authenticated):
        return None
    return request.user


WRITER = Token()  # never a cookie, which another site could make a browser send
READER: list[Callable[[HttpRequest], object]] = [WRITER, _browser]
