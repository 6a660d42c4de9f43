"""Revisions of the suite: recording the one on disk, and finding one."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils import timezone

from evaluation.errors import InputError
from runs.models import Item, SuiteRevision
from runs.tracks import all_tracks
from runs.tracks.seam import Track


def sync_suite() -> list[SuiteRevision]:
    return [revision for track in all_tracks() if (revision := sync_track(track))]


def sync_track(track: Track) -> SuiteRevision | None:
    catalogue = track.catalogue()
    if catalogue is None:
        return None
    with transaction.atomic():
        revision, _ = SuiteRevision.objects.update_or_create(
            track=track.name,
            fingerprint=catalogue.fingerprint,
            defaults={"synced_at": timezone.now(), "packages": catalogue.packages},
        )
        for item in catalogue.items:
            item.revision = revision
        # A title or a date can be mended without making a new revision.
        Item.objects.bulk_create(
            catalogue.items,
            update_conflicts=True,
            unique_fields=["revision", "key"],
            update_fields=["title", "created"],
        )
    return revision


def current_revision(track: Track) -> SuiteRevision:
    if revision := SuiteRevision.current(track.name):
        return revision
    raise InputError(f"The suite has no {track.noun}s in the {track.name} track.")


def items_of(revision: SuiteRevision, categories: Iterable[str] = (), keys: Iterable[str] = ()) -> list[Item]:
    """Those in one of `categories` and those named by `keys`. With neither, all."""
    items = list(revision.items.defer("statement", "definition"))
    wanted_categories = {category_named(name, items) for name in categories}
    wanted_keys = set(keys)
    if unknown := wanted_keys - {item.key for item in items}:
        raise InputError(f"This site has nothing called {min(unknown)!r}. Its tasks page lists what it has.")
    if not wanted_categories and not wanted_keys:
        return items
    return [item for item in items if item.category in wanted_categories or item.key in wanted_keys]


def categories_of(items: Iterable[Item]) -> list[str]:
    return list(dict.fromkeys(item.category for item in items))


def category_named(name: str, items: Sequence[Item]) -> str:
    categories = categories_of(items)
    for category in categories:
        if category.casefold() == name.strip().casefold():
            return category
    raise InputError(f"There is no category {name!r}. Choose from: {', '.join(categories)}.")
