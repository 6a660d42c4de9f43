from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from runs.added_scenarios import add_scenarios, remove_scenario
from runs.forms.yaml_files import YamlFileForm
from runs.models import AddedScenario
from runs.views.guards import staff_required

_WARNINGS_SHOWN = 10


@staff_required
def added(request: HttpRequest) -> HttpResponse:
    advice = "One scenario, or several. One whose name is in use takes its place."
    form = YamlFileForm(request, add_scenarios, advice)
    if found := form.save():
        messages.success(request, f"Saved {', '.join(scenario.name for scenario in found.scenarios)}.")
        for warning in found.warnings[:_WARNINGS_SHOWN]:
            messages.warning(request, warning)
        return redirect("scenarios")
    context = {"form": form, "added": AddedScenario.objects.all()}
    return render(request, "runs/scenarios.html", context, status=400 if form.errors else 200)


@require_POST
@staff_required
def remove(request: HttpRequest, id: int) -> HttpResponse:
    remove_scenario(id)
    return redirect("scenarios")
