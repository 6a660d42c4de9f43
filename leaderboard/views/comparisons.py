from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string

from evaluation.errors import InputError
from leaderboard.comparisons import Comparison, compare
from leaderboard.documents import ComparisonOut
from leaderboard.entries import Entry
from leaderboard.filters import Filters
from leaderboard.scopes import scope_of
from leaderboard.views.pages import figures_page
from runs.models import Item, Trial
from runs.views.downloads import csv_download
from runs.views.trials import trial_context


def comparison_page(request: HttpRequest) -> HttpResponse:
    scope, chosen = scope_of(Filters.of(request.GET)), request.GET.getlist("c")
    try:
        comparison = compare(scope, chosen) if chosen else None
    except InputError as problem:
        return figures_page(request, "compare", scope, 400, chosen=chosen, problem=problem)
    ids = [str(entry.configuration.pk) for entry in comparison.sides] if comparison else []
    return figures_page(request, "compare", scope, chosen=ids, comparison=comparison)


def comparison_csv(request: HttpRequest) -> HttpResponse:
    return csv_download(ComparisonOut.of(_comparison(request)).table(), "comparison.csv")


def side_by_side(request: HttpRequest, key: str) -> HttpResponse:
    comparison = _comparison(request)
    item = next((item for item in comparison.scope.items if item.key == key), None)
    if item is None:
        raise Http404
    sides = [_side(request, entry, item) for entry in comparison.sides]
    return figures_page(request, "side_by_side", comparison.scope, item=item, sides=sides)


def _comparison(request: HttpRequest) -> Comparison:
    return compare(scope_of(Filters.of(request.GET)), request.GET.getlist("c"))


def _side(request: HttpRequest, entry: Entry, item: Item) -> str:
    """The trial nearest to the configuration's mean, so that neither side is shown at its luckiest."""
    trials = Trial.objects.filter(run__in=entry.runs, item=item).order_by("-pk")
    trials = trials.select_related("item", "result", "run__configuration", "run__revision")
    mean = entry.tallies[item.pk].score
    typical = min(trials, key=lambda trial: abs((trial.score or 0) - mean))
    context = {**trial_context(request, typical), "entry": entry, "mean": mean, "trials": trials}
    return render_to_string("leaderboard/_side.html", context, request)
