from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from evaluation.errors import InputError
from evaluation.sandbox.availability import sandbox_problem
from runs import uploads
from runs.access import status_of, upload_refusal
from runs.forms.uploads import UploadForm
from runs.tracks import track_named
from runs.views.downloads import download
from runs.views.guards import person


def starter(request: HttpRequest) -> HttpResponse:
    category = request.GET.get("category", "")
    content = uploads.starter(request.GET.get("track", ""), category)
    return download(content, f"{slugify(f'workspace {category}')}.zip", "application/zip")


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    track = track_named(request.GET.get("track"))
    form = UploadForm(track, *((request.POST, request.FILES) if request.method == "POST" else ()))
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            return redirect(uploads.accept_upload(person(request), form.upload()))
        except InputError as error:
            form.add_error(None, str(error))
            status = status_of(error)
    context = {"form": form, "track": track, "refusal": upload_refusal(request.user)}
    return render(request, "runs/upload.html", {**context, "no_sandbox": sandbox_problem()}, status=status)
