from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse

from runs.models import SuiteRevision


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        SuiteRevision.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
