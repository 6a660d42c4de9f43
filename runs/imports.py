"""Results made elsewhere, put on the board as self-reported."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from evaluation.errors import InputError
from runs.creation import create_run
from runs.models import Origin, Run, Stage, State, SuiteRevision, Trial, Turn
from runs.models.fields import storable
from runs.revisions import current_revision, items_of, sync_track
from runs.self_reported import reported_configuration
from runs.tracks import all_tracks
from runs.tracks.seam import ReportedRun, Track


@dataclass(frozen=True)
class Import:
    path: Path
    name: str = ""  # in place of the one that the file suggests
    model: str = ""
    harness: str = ""


@transaction.atomic
def import_results(owner: User, given: Import) -> list[tuple[Run, bool]]:
    """Each run that the file holds, and whether it is new. Its name and layout do not make a file new."""
    document = _read(given.path)
    track, reported = _recognise(given.path, document)
    if given.name and len(reported) > 1:
        raise InputError(f"{given.path} holds several configurations, so one name cannot stand for them.")
    found = []
    for number, each in enumerate(reported):
        digest = hashlib.sha256(json.dumps([number, document], sort_keys=True).encode()).hexdigest()
        known = Run.objects.filter(source_digest=digest).first()
        found.append((known or _create(owner, given, track, each, digest), known is None))
    return found


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}.") from None


def _recognise(path: Path, document: Any) -> tuple[Track, list[ReportedRun]]:
    tracks = all_tracks()
    for track in tracks if isinstance(document, dict) else ():
        if reported := track.reported_runs(path, document):
            return track, list(reported)
    names = ", ".join(track.name for track in tracks)
    raise InputError(f"{path} holds no results of a track that this site has ({names}).")


def _create(owner: User, given: Import, track: Track, reported: ReportedRun, digest: str) -> Run:
    revision = _revision_for(track, reported)
    keys = [each.key for each in reported.trials]
    items = {item.key: item for item in items_of(revision, keys=keys)}
    trials, results, turns = [], [], []
    for each in reported.trials:
        if each.digests not in (None, (items[each.key].visible_digest, items[each.key].scorer_digest)):
            raise InputError(f"The {track.noun} {each.key!r} of these results differs from the site's.")
        trial = Trial(item=items[each.key], repetition=each.repetition, stage=Stage.SCORING, **each.facts)
        if each.turns:
            trial.attempt = trial.agent_attempt = 1
            turns += [Turn.of(trial, number, turn) for number, turn in enumerate(each.turns, start=1)]
        if each.result:
            trial.state, each.result.trial = State.DONE, trial
            results.append(each.result)
        else:
            trial.state, trial.error_kind = State.ERROR, "reported"
        trials.append(trial)
    names = (given.name or reported.name, given.model or reported.model, given.harness or reported.harness)
    run = Run(
        configuration=reported_configuration(Origin.IMPORTED, owner, *names),
        revision=revision,
        owner=owner,
        repetitions=max(trial.repetition for trial in trials),
        judge=reported.judge,
        source=storable(given.path.name),
        source_digest=digest,
    )
    return create_run(run, trials, results, turns)


def _revision_for(track: Track, reported: ReportedRun) -> SuiteRevision:
    revisions = SuiteRevision.objects.filter(track=track.name)
    # Only on a new site: the shell that imports may well point at another suite than the site does.
    if not revisions.exists():
        sync_track(track)
    if not reported.fingerprint:
        return current_revision(track)
    if revision := revisions.filter(fingerprint=reported.fingerprint).first():
        return revision
    raise InputError(
        f"These results are of the suite at revision {reported.fingerprint[:8]!r}, which this site has never "
        "had. Start the site once with that suite, or score the work again with this one."
    )
