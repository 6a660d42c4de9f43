import io
import json
import zipfile

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from evaluation.reporting.atif import trajectory
from runs.access import sight_of
from runs.models import Trial
from runs.sources import listings
from runs.tracks import track_named
from runs.views.downloads import download

_TEXT = "text/plain; charset=utf-8"


def trial_page(request: HttpRequest, id: int) -> HttpResponse:
    trial = _trial(id)
    context = {**trial_context(request, trial), "results": trial.results.defer("details")}
    return render(request, "runs/trial.html", context)


def trial_context(request: HttpRequest, trial: Trial) -> dict[str, object]:
    """As much of the trial as this viewer may see."""
    sight, track = sight_of(request.user, trial.run), track_named(trial.run.revision.track)
    context = {"trial": trial, "run": trial.run, "sight": sight, "track": track}
    if sight.work:
        context |= {"turns": trial.last_turns, "listings": listings(trial.files)}
    return {**context, **track.trial_context(trial, sight)}


def files(request: HttpRequest, id: int) -> HttpResponse:
    trial, buffer = _own_trial(request, id), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in trial.files.items():
            archive.writestr(f"{trial.item.category}/{trial.item.key}/{name}", content)
    return download(buffer.getvalue(), f"trial-{id}.zip", "application/zip")


def atif(request: HttpRequest, id: int) -> HttpResponse:
    trial = _own_trial(request, id)
    if not (turns := [turn.record for turn in trial.last_turns]):
        raise Http404
    configuration = trial.run.configuration
    document = trajectory(configuration.harness, trial.harness_version, configuration.model, turns)
    return download(json.dumps(document, indent=2), f"trial-{id}.atif.json", "application/json")


def log(request: HttpRequest, id: int) -> HttpResponse:
    trial = _own_trial(request, id)
    if not trial.log:
        raise Http404
    return download(trial.log.text(), f"trial-{id}.log", _TEXT)


def raw_record(request: HttpRequest, id: int) -> HttpResponse:
    records = [turn.raw.text() for turn in _own_trial(request, id).last_turns]
    return download("\n".join(records), f"trial-{id}.raw.txt", _TEXT)


def _trial(id: int) -> Trial:
    trials = Trial.objects.select_related("item", "result", "run__configuration", "run__revision")
    return get_object_or_404(trials, pk=id)


def _own_trial(request: HttpRequest, id: int) -> Trial:
    trial = _trial(id)
    if not sight_of(request.user, trial.run).work:
        raise PermissionDenied(
            "Files and transcripts are for a run's owner and staff; a baseline's for nobody."
        )
    return trial
