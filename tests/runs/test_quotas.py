"""Work that is done again counts towards a member's quota, as new work does."""

from datetime import timedelta

from django.db.models import F

from runs.jobs.claims import claim, letting_go
from runs.models import Repeat, Run, Stage
from runs.revisions import sync_suite
from tests.support.site import (
    GOLD,
    GRADER,
    RIGHT,
    SOLVE,
    browser_of,
    fresh,
    launch,
    shell_agent,
    upload,
    work,
)
from tests.support.suites import write_task


def control(user, run, action):
    return browser_of(user).post(f"/runs/{run.pk}/control/", {"action": action}, follow=True).text


def test_scoring_again_is_limited_for_a_day_and_not_for_staff(member, staff, settings):
    settings.DAILY_RESCORINGS = 3
    run = upload(member, e01=RIGHT, e02=RIGHT)
    work()
    control(member, run, "score")
    work()
    assert "(MIHACO_DAILY_RESCORINGS). This needs 2, and you have 1 left." in control(member, run, "score")
    assert fresh(run).status == "done"
    control(staff, run, "score")
    assert fresh(run).active
    work()
    Repeat.objects.update(created_at=F("created_at") - timedelta(hours=25))
    control(member, run, "score")
    assert fresh(run).active


def test_carrying_over_counts_what_it_scores_and_no_agent(member, suite, settings):
    settings.DAILY_RESCORINGS, settings.DAILY_AGENT_TRIALS = 0, 4
    agent = shell_agent(SOLVE)
    run = launch(member, agent)
    work()
    write_task(suite, "e01_one", grader=f"{GRADER}# changed\n", gold=GOLD)
    sync_suite()
    assert "This needs 1, and you have 0 left." in control(member, run, "score")
    assert Run.objects.count() == 1
    settings.DAILY_RESCORINGS = 1
    control(member, run, "score")
    launch(member, agent, categories=["debug"])
    assert Run.objects.count() == 3


def test_retrying_an_agent_counts_as_an_agent_trial(member, settings):
    settings.DAILY_AGENT_TRIALS, settings.STAGE_ATTEMPTS = 2, 1
    run = launch(member, shell_agent("exit 1"), categories=["debug"])
    for refused in (False, True):
        work()
        assert ("MIHACO_DAILY_AGENT_TRIALS" in control(member, run, "retry")) is refused
    assert run.trials.get().attempt == 2


def test_resuming_counts_only_the_agents_that_were_cut_short(member, settings):
    settings.DAILY_AGENT_TRIALS = 4
    run = launch(member, shell_agent(SOLVE))
    for refused in (False, True):
        trial = claim(run.trials.earliest("pk").pk, Stage.AGENT)
        control(member, run, "cancel")
        with letting_go(trial):
            pass
        assert ("This needs 1, and you have 0 left." in control(member, run, "resume")) is refused
    assert fresh(run).status == "cancelled"
