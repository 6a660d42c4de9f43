from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from evaluation.errors import InputError
from runs.access import sight_of
from runs.documents import run_table
from runs.forms.runs import WITHDRAWALS, ControlForm, RunFilterForm
from runs.listing import summaries
from runs.models import Run, Status
from runs.removal import delete_run
from runs.repricing import request_repricing
from runs.standing import Standing
from runs.tracks import track_named
from runs.views.downloads import csv_download
from runs.views.guards import person, staff_required

_PAGE = 50


def run_list(request: HttpRequest) -> HttpResponse:
    filters = RunFilterForm(request.GET)
    page = Paginator(filters.runs(request.user), _PAGE).get_page(request.GET.get("page"))
    rows = summaries(page)
    live = any(row.run.active for row in rows)
    return render(
        request, "runs/list.html", {"page": page, "rows": rows, "live": live, "statuses": Status.values}
    )


def run_page(request: HttpRequest, id: int) -> HttpResponse:
    run = get_object_or_404(Run.objects.select_related("configuration", "revision", "owner"), pk=id)
    context = {"run": run, "standing": Standing(run), "sight": sight_of(request.user, run)}
    return render(request, "runs/run.html", {**context, "track": track_named(run.revision.track)})


@require_POST
@login_required
def control(request: HttpRequest, id: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=id)
    sight = sight_of(request.user, run)
    if not (sight.withdrawal if request.POST.get("action") in WITHDRAWALS else sight.controls):
        raise PermissionDenied("Only a run's owner and staff may change it.")
    try:
        run = ControlForm(request.POST).apply(run, person(request))
    except InputError as error:
        messages.error(request, str(error))
    return redirect(run)


@require_POST
@staff_required
def delete(request: HttpRequest, id: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=id)
    try:
        delete_run(id)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(run)
    messages.success(request, f"{run} is deleted.")
    return redirect("runs")


def run_csv(request: HttpRequest, id: int) -> HttpResponse:
    return csv_download(run_table(get_object_or_404(Run, pk=id)), f"run-{id}.csv")


@require_POST
@staff_required
def reprice(request: HttpRequest) -> HttpResponse:
    count = request_repricing()
    messages.success(request, f"Runs to be priced again: {count:,}. Reload in a moment to see the new costs.")
    return redirect("usage")
