from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leaderboard.filters import Filters
from leaderboard.item_results import results_on
from leaderboard.scopes import scope_of
from runs.models import Item
from runs.revisions import current_revision, items_of
from runs.tracks import track_named


def item_list(request: HttpRequest) -> HttpResponse:
    track = track_named(request.GET.get("track"))
    revision = current_revision(track)
    context = {"track": track, "revision": revision, "items": items_of(revision)}
    return render(request, "leaderboard/items.html", context)


def item_page(request: HttpRequest, key: str) -> HttpResponse:
    """As it is now, or as it was at the revision that the address names."""
    track = track_named(request.GET.get("track"))
    versions = Item.objects.filter(revision__track=track.name, key=key).select_related("revision")
    versions = versions.filter(revision__fingerprint__startswith=request.GET.get("revision", ""))
    item = get_object_or_404(versions.order_by("-revision__synced_at")[:1])
    context = {"track": track, "item": item, "outdated": item.revision != current_revision(track)}
    scope = scope_of(
        Filters(track=track.name, revision=item.revision.fingerprint, judge=request.GET.get("judge", ""))
    )
    return render(
        request, "leaderboard/item.html", {**context, "scope": scope, "results": results_on(item, scope)}
    )
