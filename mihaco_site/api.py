"""The JSON API. Every refusal is a 4xx whose `detail` is a sentence."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError

from evaluation.errors import InputError
from leaderboard.api import router as boards
from runs.access import status_of
from runs.api import router as runs
from runs.api_auth import READER

# The interactive documentation is left out because it loads scripts from another host.
api = NinjaAPI(title="MiHaCo", version="1", docs_url=None, auth=READER)
api.add_router("", runs)
api.add_router("", boards)


@api.exception_handler(InputError)
def refused(request: HttpRequest, error: InputError) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=status_of(error))


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problems = [
        f"{next(part for part in reversed(problem['loc']) if isinstance(part, str))}: {problem['msg']}."
        for problem in error.errors
    ]
    return api.create_response(request, {"detail": " ".join(problems)}, status=422)


@api.exception_handler(AuthenticationError)
def unknown_caller(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    detail = "Send a valid token as `Authorization: Bearer TOKEN`. The account page makes one."
    response = api.create_response(request, {"detail": detail}, status=401)
    response["WWW-Authenticate"] = "Bearer"
    return response
