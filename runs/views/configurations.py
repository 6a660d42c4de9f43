from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.registry import adapter_class, adapter_names
from evaluation.errors import InputError
from runs import configurations
from runs.configurations import import_yaml
from runs.forms.configurations import ConfigurationForm
from runs.forms.yaml_files import YamlFileForm
from runs.jobs.checks import request_check
from runs.models import Configuration, Origin
from runs.views.downloads import download
from runs.views.guards import staff_required


@staff_required
def configuration_list(request: HttpRequest) -> HttpResponse:
    advice = "One configuration or a list. One whose name is in use is taken as an edit."
    form = YamlFileForm(request, import_yaml, advice)
    if saved := form.save():
        messages.success(request, f"Imported: {', '.join(map(str, saved))}.")
        return redirect("configurations")
    context = {
        "configurations": Configuration.objects.launchable().annotate(run_count=Count("runs")),
        "presets": {name: adapter_class(name).title for name in adapter_names()},
        "form": form,
    }
    return render(request, "configurations/list.html", context, status=400 if form.errors else 200)


@staff_required
def configuration_page(request: HttpRequest, id: int) -> HttpResponse:
    configuration = _defined(id)
    agent = configuration.agent
    context = {
        "configuration": configuration,
        "files": [
            *agent.workspace_files.items(),
            *((f"~/{path}", text) for path, text in agent.home_files.items()),
        ],
        "check": configuration.checks.first(),
        "used": configuration.runs.exists(),
        "versions": list(configuration.versions().annotate(run_count=Count("runs"))),
    }
    return render(request, "configurations/configuration.html", context)


@staff_required
def create(request: HttpRequest) -> HttpResponse:
    return _form_page(request, _renamed(adapter_class(request.GET.get("preset", "command")).preset))


@staff_required
def duplicate(request: HttpRequest, id: int) -> HttpResponse:
    return _form_page(request, _renamed(_defined(id).agent))


@staff_required
def edit(request: HttpRequest, id: int) -> HttpResponse:
    configuration = _defined(id)
    return _form_page(request, configuration.agent, editing=configuration)


@require_POST
@staff_required
def check(request: HttpRequest, id: int) -> HttpResponse:
    request_check(_defined(id))
    return redirect("configuration", id)


@require_POST
@staff_required
def delete(request: HttpRequest, id: int) -> HttpResponse:
    configurations.delete_unused(_defined(id))
    messages.success(request, "The configuration is deleted.")
    return redirect("configurations")


@staff_required
def export(request: HttpRequest, id: int | None = None) -> HttpResponse:
    chosen = [_defined(id)] if id else list(Configuration.objects.launchable())
    name = (slugify(chosen[0].name) if id else "") or "configurations"
    return download(configurations.as_yaml(chosen), f"{name}.yaml", "application/yaml")


def _defined(id: int) -> Configuration:
    return get_object_or_404(Configuration, pk=id, origin=Origin.LAUNCHED)


def _renamed(agent: AgentConfiguration) -> AgentConfiguration:
    return agent.model_copy(update={"name": configurations.free_name(agent.name)})


def _form_page(
    request: HttpRequest, start: AgentConfiguration, editing: Configuration | None = None
) -> HttpResponse:
    form = ConfigurationForm(start, request.POST or None, editing=editing is not None)
    if form.is_valid():
        try:
            saved = configurations.save_configuration(form.agent())
        except InputError as error:
            form.refuse(error)
        else:
            if "check" in request.POST:
                request_check(saved)
            return redirect("configuration", saved.pk)
    context = {"form": form, "editing": editing, "adapter": adapter_class(start.adapter)}
    return render(request, "configurations/form.html", context, status=400 if form.errors else 200)
