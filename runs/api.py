"""The API's routes for runs. docs/api.md describes them."""

from typing import Any, BinaryIO, cast

from django.http import HttpRequest
from ninja import File, Form, Router, Schema, Status, UploadedFile
from ninja.errors import HttpError

from runs import launches
from runs.access import sight_of
from runs.api_auth import WRITER
from runs.documents import run_document
from runs.models import Run
from runs.uploads import Upload, accept_upload
from runs.views.guards import person

router = Router(tags=["runs"])


class Started(Schema):
    id: int
    configuration: str
    status: str
    url: str


class Uploaded(Started):
    found: list[str]
    untouched: list[str]
    missing: list[str]
    ignored: list[dict[str, str]]


class Launched(Started):
    """The first run, and all of them."""

    runs: list[Started]


@router.post("/uploads", auth=WRITER, response={202: Uploaded})
def upload(
    request: HttpRequest,
    file: File[UploadedFile],
    configuration: Form[str],
    model: Form[str] = "",
    harness: Form[str] = "",
    category: Form[str] = "",
    track: Form[str] = "",
    judge: Form[str] = "",
) -> Status[dict[str, Any]]:
    given = Upload(
        cast(BinaryIO, file.file), file.name or "", configuration, model, harness, category, track, judge
    )
    run = accept_upload(person(request), given)
    return Status(202, {**_started(request, run), **run.intake})


@router.post("/runs", auth=WRITER, response={202: Launched})
def launch(request: HttpRequest, body: launches.Launch) -> Status[dict[str, Any]]:
    runs = [_started(request, run) for run in launches.start(person(request), body)]
    return Status(202, {**runs[0], "runs": runs})


@router.get("/runs/{id}", url_name="run")
def read(request: HttpRequest, id: int) -> dict[str, Any]:
    run = Run.objects.select_related("configuration", "revision").filter(pk=id).first()
    if run is None:
        raise HttpError(404, f"There is no run {id}.")
    return run_document(run, sight_of(request.user, run))


def _started(request: HttpRequest, run: Run) -> dict[str, Any]:
    url = request.build_absolute_uri(run.get_absolute_url())
    return {"id": run.pk, "configuration": run.configuration.name, "status": run.status, "url": url}
