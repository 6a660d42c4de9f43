"""Which records a merge keeps."""

from functools import partial

from .reading import history_of, read, trail


def worth_keeping(segments, views):
    kept, history = {}, partial(history_of, segments)
    for key in {key for segment in segments for key in segment.by_key}:
        for view in views:
            if read(key, history, view):
                for base, touch, _ in trail(key, history, view):
                    kept.update((record.version, record) for record in (base, touch) if record)
    return sorted(kept.values())
