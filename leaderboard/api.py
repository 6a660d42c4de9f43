"""The API's routes for boards. docs/api.md describes them."""

from django.http import HttpRequest
from ninja import Query, Router

from leaderboard.boards import build_board
from leaderboard.comparisons import compare
from leaderboard.documents import BoardOut, ComparisonOut
from leaderboard.filters import Filters
from leaderboard.scopes import scope_of

router = Router(tags=["leaderboard"])


@router.get("/leaderboard", response=BoardOut)
def leaderboard(request: HttpRequest, filters: Query[Filters]) -> BoardOut:
    return BoardOut.of(build_board(filters))


@router.get("/comparison", response=ComparisonOut)
def comparison(request: HttpRequest, c: Query[list[str]], filters: Query[Filters]) -> ComparisonOut:
    return ComparisonOut.of(compare(scope_of(filters), c))
