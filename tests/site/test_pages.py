"""Every page in Chromium, on synthetic boards of no entry, one and fifty."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import open_drawn, page_at, problems_on, sign_in
from tests.support.running_site import PASSWORD, RunningSite
from tests.support.site import write_site_suite
from tests.support.synthetic_boards import HOSTILE

ALWAYS = [
    *("/", "/?track=scenarios", "/compare/", "/grid/", "/usage/", "/history/", "/tasks/", "/tasks/e01_one/"),
    *("/runs/", "/upload/", "/launch/", "/configurations/", "/configurations/new/?preset=codex"),
    *("/scenarios/", "/workers/", "/account/", "/account/password/"),
]
WITH_ONE = ["/entries/1/", "/runs/1/", "/trials/1/", "/configurations/1/"]
WITH_TWO = ["/compare/?c=1&c=2", "/compare/e01_one/?c=1&c=2"]


@pytest.fixture
def site(tmp_path):
    suite = write_site_suite(tmp_path / "suite")
    with RunningSite(tmp_path, suite, "--no-baselines", MIHACO_ADMIN_PASSWORD=PASSWORD) as running:
        yield running


def fill(site, numbers):
    code = f"from tests.support.synthetic_boards import fill_board; fill_board({list(numbers)})"
    site.command("shell", "--no-imports", "-c", code)


@pytest.mark.parametrize(
    ("numbers", "addresses"),
    [([], ALWAYS), ([1], ALWAYS + WITH_ONE), (range(50), ALWAYS + WITH_ONE + WITH_TWO)],
    ids=["none", "one", "fifty"],
)
def test_no_page_has_an_error_a_serious_barrier_or_more_width_than_the_screen(site, numbers, addresses):
    fill(site, numbers)
    with page_at(site.url) as page:
        page.goto("/")
        sign_in(page, "admin", PASSWORD)
        assert problems_on(page, addresses, len(numbers)) == []


def test_filter_tick_two_compare_and_open_a_task_side_by_side(site):
    fill(site, range(6))
    with page_at(site.url) as page:
        open_drawn(page, "/")
        expect(page.locator(".chart text", has_text=HOSTILE)).to_have_count(1)
        page.get_by_label("Harness", exact=True).select_option("harness-a")
        expect(page.locator("#ranking tbody tr")).to_have_count(2)
        expect(page.locator(".chart .point")).to_have_count(2)
        assert "harness=harness-a" in page.url
        for name in ("synthetic 0", "synthetic 5"):
            page.get_by_label(f"Compare {name}").check()
        page.get_by_role("button", name="Compare the two ticked").click()
        expect(page.locator("#verdict")).to_contain_text("synthetic 0 is cheaper, by 50%")
        page.locator("#gaps").get_by_role("link").first.click()
        expect(page.locator(".sides > section")).to_have_count(2)


def test_filters_work_without_javascript(site):
    fill(site, range(3))
    with page_at(site.url, java_script_enabled=False) as page:
        page.goto("/")
        page.get_by_label("Search").fill("SYNTHETIC harness-c")
        page.get_by_role("button", name="Apply").click()
        expect(page.locator("#ranking tbody tr")).to_have_count(1)
