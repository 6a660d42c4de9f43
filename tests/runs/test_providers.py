"""A real agent CLI against a scripted model, from the launch to the run's page."""

import pytest

from runs.configurations import save_configuration
from tests.support.model_server import Fail, ModelServer, Run, Say, loopback_only
from tests.support.site import SOLVE, browser_of, fresh, launch, work


def run_against(server, user):
    run = launch(user, save_configuration(server.configuration("claude-headless")), categories=["debug"])
    work()
    return run.trials.get()


@loopback_only
def test_a_real_cli_is_graded_and_billed_as_the_server_says(member):
    with ModelServer([Run(SOLVE), Say("All done.")]) as server:
        trial = run_against(server, member)
    assert (trial.score, trial.tokens) == (1, server.billed)
    page = browser_of(member).get(trial.get_absolute_url()).text
    assert all(part in page for part in ("1 tool call", "Bash", "All done.", trial.harness_version))


@pytest.mark.parametrize(
    ("status", "kind", "attempts"),
    [(401, "authentication", 1), (429, "rate_limit", 2), (None, "connection", 2)],
)
@loopback_only
def test_a_providers_failure_ends_as_an_error_and_not_as_a_zero(
    member, settings, client, status, kind, attempts
):
    settings.RETRY_SECONDS, settings.STAGE_ATTEMPTS = 0, 2
    with ModelServer([Fail(status)]) as server:
        if status is None:
            server.die()
        trial = run_against(server, member)
    assert (trial.state, trial.error_kind, trial.attempt, trial.score) == ("error", kind, attempts, None)
    assert fresh(trial.run).status == "incomplete"
    assert client.get(f"/api/v1/runs/{trial.run_id}").json()["weighted_partial"] is None
    assert client.get("/api/v1/leaderboard", {"category": "debug"}).json()["entries"] == []
