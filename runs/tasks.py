"""Celery's tasks. Each takes an id and can be delivered any number of times."""

from celery import shared_task

from runs.jobs.agent_stage import run_trial_agent
from runs.jobs.checks import make_check
from runs.jobs.scoring_stage import score_trial
from runs.jobs.stages import perform
from runs.models import Stage
from runs.repricing import reprice_run


@shared_task
def run_agent(trial_id: int) -> None:
    perform(trial_id, Stage.AGENT, run_trial_agent)


@shared_task
def score(trial_id: int) -> None:
    perform(trial_id, Stage.SCORING, score_trial)


@shared_task
def check_configuration(check_id: int) -> None:
    make_check(check_id)


@shared_task
def reprice(run_id: int) -> None:
    reprice_run(run_id)
