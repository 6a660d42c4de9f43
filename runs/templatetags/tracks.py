from typing import Any

from django import template

from runs.models import SuiteRevision
from runs.tracks import all_tracks
from runs.tracks.seam import Track

register = template.Library()


@register.inclusion_tag("parts/track_tabs.html")
def track_tabs(current: Track, uploads_only: bool = False) -> dict[str, Any]:
    """Nothing until there is a choice."""
    synced = set(SuiteRevision.objects.values_list("track", flat=True))
    tracks = [
        each for each in all_tracks() if each.name in synced and (each.takes_uploads or not uploads_only)
    ]
    return {"tracks": tracks if len(tracks) > 1 else [], "current": current}
