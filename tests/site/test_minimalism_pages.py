"""From the form to the board in Chromium, with real workers, a shell as the agent and a scripted judge."""

import json

from playwright.sync_api import expect

from tests.support.browser import page_at, problems_on, sign_in
from tests.support.minimalism import BLOATED, GOOD, LONGER, WHOLE, agent_script, marking, write_minimalism
from tests.support.model_server import ModelServer
from tests.support.running_site import PASSWORD, RunningSite
from tests.support.site import reporting, wait_for, write_site_suite


def test_a_launch_with_a_variant_is_judged_ranked_and_compared(tmp_path):
    suite = write_minimalism(write_site_suite(tmp_path / "suite"))
    script = (
        f"if grep -q minimal; then\n{agent_script(GOOD, WHOLE)}\nelse\n{agent_script(LONGER, BLOATED)}\nfi"
    )
    with (
        ModelServer(marking, set_environment=False) as server,
        RunningSite(tmp_path, suite, "--no-baselines", MIHACO_ADMIN_PASSWORD=PASSWORD) as site,
        page_at(site.url) as page,
    ):
        judge = {"name": "scripted", "provider": "openai", "model": "sound", "base_url": f"{server.url}/v1"}
        (tmp_path / "data/judges.yaml").write_text(json.dumps([judge]))
        site.define(name="synthetic", adapter="command", options=["sh", "-c", f"{script}\n{reporting(0.25)}"])
        page.goto("/")
        sign_in(page, "admin", PASSWORD)
        page.goto("/launch/?track=minimalism")
        page.get_by_role("checkbox", name="synthetic").check()
        page.get_by_role("checkbox", name="Keep it minimal").check()
        expect(page.locator("#forecast")).to_contain_text("4 trials")
        page.get_by_role("button", name="Launch").click()
        wait_for(lambda: len(site.api("leaderboard?track=minimalism")["entries"]) == 2)
        assert len(server.requests) == 4 + 4 * 2  # one calibration, whichever trial came first

        page.goto("/?track=minimalism")
        expect(page.locator("#ranking tbody tr").first).to_contain_text("synthetic (keep it minimal)")
        expect(page.locator("#minimalism tbody tr").first).to_contain_text("0.71")
        on_track = ["/?", "/launch/?", "/upload/?", "/compare/?c=1&c=2&", "/compare/mo01_count/?c=1&c=2&"]
        addresses = [
            *(f"{start}track=minimalism" for start in on_track),
            "/runs/1/",
            "/trials/1/",
            "/rubrics/",
        ]
        assert problems_on(page, addresses, "minimalism") == []
