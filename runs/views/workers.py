from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from runs.jobs.broker import broker_problem
from runs.views.guards import staff_required
from runs.workload import queue_loads, recent_failures, worker_loads


@staff_required
def workers_page(request: HttpRequest) -> HttpResponse:
    workers, queues = worker_loads(), queue_loads()
    context = {
        "workers": workers,
        "queues": queues,
        "alive": sum(load.alive for load in workers),
        "running": sum(queue.running for queue in queues),
        "waiting": sum(queue.waiting for queue in queues),
        "failures": recent_failures(),
        "broker_problem": broker_problem(),
    }
    return render(request, "runs/workers.html", context)
