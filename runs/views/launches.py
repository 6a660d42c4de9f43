from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from evaluation.errors import InputError
from runs import launches
from runs.access import status_of
from runs.forecasts import forecasts
from runs.forms.launches import LaunchForm
from runs.tracks import track_named
from runs.views.guards import person


@login_required
def launch(request: HttpRequest) -> HttpResponse:
    track = track_named(request.GET.get("track"))
    chosen = {"configurations": request.GET.getlist("configuration")}
    form = LaunchForm(track, request.POST if request.method == "POST" else None, initial=chosen)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            runs = launches.start(person(request), form.launch())
        except InputError as error:
            form.add_error(None, str(error))
            status = status_of(error)
        else:
            several = reverse("runs", query={"id": [run.pk for run in runs]})
            return redirect(runs[0] if len(runs) == 1 else several)
    return render(request, "runs/launch.html", {"form": form, "track": track}, status=status)


@login_required
def forecast(request: HttpRequest) -> HttpResponse:
    """The part of the launch form that follows what is chosen."""
    form = LaunchForm(track_named(request.GET.get("track")), request.POST)
    plan = launches.plan(form.launch()) if form.is_valid() else None
    context = {"form": form, "track": form.track, "plan": plan, "forecasts": plan and forecasts(plan)}
    return render(
        request, "runs/_forecast.html" if "HX-Request" in request.headers else "runs/launch.html", context
    )
