from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from evaluation.suite.aspects import ASPECTS
from runs.models import JudgeCalibration


def rubrics_page(request: HttpRequest) -> HttpResponse:
    calibrations = [(row, row.report) for row in JudgeCalibration.objects.all()]
    return render(request, "leaderboard/rubrics.html", {"aspects": ASPECTS, "calibrations": calibrations})
