from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from leaderboard import charts
from leaderboard.boards import build_board, ordered, pareto_front
from leaderboard.documents import BoardOut
from leaderboard.filters import Filters
from leaderboard.grids import grid_of
from leaderboard.history import changes_since, moments_of
from leaderboard.scopes import scope_of
from leaderboard.usage import hit_rates_by_turn
from leaderboard.views.pages import figures_page
from runs.models import Configuration
from runs.views.downloads import csv_download

_ROWS_LISTED = 15


def board_page(request: HttpRequest) -> HttpResponse:
    filters = Filters.of(request.GET)
    board = build_board(filters)
    chart, front = charts.score_against(board.rivals, filters.axis), pareto_front(board.rivals, filters.axis)
    sizes = charts.completeness_against_size(board.rivals) if board.scope.track.measures_size else None
    return figures_page(
        request, "board", board.scope, board=board, chart=chart, front=front, size_chart=sizes
    )


def board_csv(request: HttpRequest) -> HttpResponse:
    return csv_download(BoardOut.of(build_board(Filters.of(request.GET))).table(), "leaderboard.csv")


def grid_page(request: HttpRequest) -> HttpResponse:
    board = build_board(Filters.of(request.GET))
    return figures_page(request, "grid", board.scope, grid=grid_of(board.rivals))


def usage_page(request: HttpRequest) -> HttpResponse:
    board = build_board(Filters.of(request.GET))
    entries = [entry for entry in ordered(board.rivals, "cost") if entry.usage or entry.cost_usd is not None]
    priced = [entry for entry in entries if entry.cost_per_solved is not None]
    by_turn = hit_rates_by_turn(entries)
    return figures_page(
        request,
        "usage",
        board.scope,
        entries=entries,
        thriftiest=min(priced, key=lambda entry: entry.cost_per_solved or 0, default=None),
        by_turn=by_turn,
        token_chart=charts.tokens_by_kind(entries),
        turn_chart=charts.hit_rate_lines(by_turn),
    )


def history_page(request: HttpRequest) -> HttpResponse:
    scope = scope_of(Filters.of(request.GET))
    moments = moments_of(scope)
    context = {"chart": charts.scores_over_time(moments), "changes": changes_since(scope.revisions)}
    return figures_page(request, "history", scope, 200, moments=moments[::-1][:_ROWS_LISTED], **context)


def entry_page(request: HttpRequest, id: int) -> HttpResponse:
    configuration = get_object_or_404(Configuration.objects.filter(runs__isnull=False).distinct(), pk=id)
    board = build_board(Filters.of(request.GET))
    entry = next((entry for entry in board.everyone if entry.configuration == configuration), None)
    scored = sorted(zip(entry.scores, entry.items, strict=True), key=lambda pair: pair[0]) if entry else []
    return figures_page(
        request,
        "entry",
        board.scope,
        board=board,
        configuration=configuration,
        entry=entry,
        weakest=[pair for pair in scored if pair[0] < 1][:_ROWS_LISTED],
        versions=configuration.versions().filter(runs__isnull=False).distinct(),
    )
