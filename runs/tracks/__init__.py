"""The tracks that settings.TRACKS names. `seam.py` says what one must provide."""

from django.conf import settings
from django.utils.module_loading import import_string

from evaluation.errors import InputError
from runs.tracks.seam import Track


def all_tracks() -> list[Track]:
    return [import_string(path)() for path in settings.TRACKS]


def track_named(name: str | None) -> Track:
    """Without a name, the first."""
    tracks = all_tracks()
    for track in tracks:
        if not name or track.name == name:
            return track
    raise InputError(f"There is no track {name!r}. Choose from: {', '.join(each.name for each in tracks)}.")
