import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import page_at, sign_in
from tests.support.running_site import PASSWORD, RunningSite
from tests.support.site import HALF, RIGHT, SOLVE, reporting, work_zip, write_site_suite


@pytest.fixture
def site(tmp_path):
    with RunningSite(tmp_path, write_site_suite(tmp_path / "suite"), MIHACO_ADMIN_PASSWORD=PASSWORD) as site:
        yield site


def test_sign_in_download_upload_watch_and_find_it_on_the_board(site, tmp_path):
    with page_at(site.url) as page:
        page.goto("/")
        sign_in(page, "admin", PASSWORD)
        page.get_by_role("link", name="Upload", exact=True).click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download all tasks").click()
        download.value.save_as(tmp_path / "work.zip")
        with zipfile.ZipFile(tmp_path / "work.zip", "a") as archive:
            archive.writestr("workspace/easy/e01_one/solution.py", RIGHT)
            archive.writestr("workspace/debug/d01_three/solution.py", HALF)

        page.get_by_label("Zip file").set_input_files(tmp_path / "work.zip")
        page.get_by_label("Configuration name").fill("My first try")
        page.get_by_role("button", name="Upload and grade").click()
        expect(page.locator("#intake")).to_contain_text("2 tasks found, 1 untouched")
        expect(page.locator("#verdict")).to_contain_text("It scored 50.0%")  # with no reload

        page.get_by_role("link", name="See it on the leaderboard").click()
        row = page.locator("#ranking tr", has_text="My first try")
        expect(row).to_contain_text("50.0%")
        expect(row).to_contain_text("self-reported")
        expect(page.locator("#ranking tr", has_text="Gold reference")).to_contain_text("100.0%")

        row.get_by_role("link").click()
        page.locator("#counted").get_by_role("link").click()
        page.locator("#items").get_by_role("link", name="d01_three", exact=True).click()
        expect(page.locator("#tests")).to_contain_text("test_doubles_one")
        expect(page.locator("#files")).to_contain_text("n**2")


def test_define_check_launch_and_read_a_trial_on_a_phone(site, tmp_path):
    gate = tmp_path / "gate"
    gate.mkdir()
    wait = f"while test -e {gate}/shut; do sleep 0.1; done"
    script = f"test -e notes.md && {SOLVE}\n{wait}\n{reporting(0.25)}\necho Done."
    with page_at(site.url, viewport={"width": 380, "height": 800}, color_scheme="dark") as page:

        def fits():
            return page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

        page.goto("/")
        sign_in(page, "admin", PASSWORD)
        page.get_by_role("link", name="Configurations").click()
        page.get_by_role("link", name="Any command").click()
        page.get_by_label("Options", exact=True).fill("sh agent.sh")
        page.get_by_label("Readable folders").fill(str(gate))
        page.get_by_label("Path").fill("agent.sh")
        page.get_by_label("Content").fill(script)
        page.get_by_role("button", name="Add a file").click()
        page.get_by_label("Path").last.fill("notes.md")
        assert fits()
        page.get_by_role("button", name="Save and check").click()
        expect(page.locator("#check")).to_contain_text("It works.")

        (gate / "shut").touch()
        page.get_by_role("main").get_by_role("link", name="Launch").click()
        expect(page.locator("#forecast")).to_contain_text("3 trials")
        page.get_by_role("checkbox", name="debug 1").check()
        expect(page.locator("#forecast")).to_contain_text("1 trial")
        assert fits()
        page.get_by_role("button", name="Launch").click()
        expect(page.locator("#grid .mark.running")).to_have_count(1)
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("#grid .mark.waiting")).to_have_count(1)
        page.get_by_role("button", name="Resume").click()
        (gate / "shut").unlink()
        expect(page.locator("#verdict")).to_contain_text("It scored 100.0%")
        expect(page.locator("#spend")).to_have_text("$0.25")
        assert fits()

        page.locator("#grid .mark").click()
        expect(page.locator(".turn")).to_contain_text("+def double(n):")
        assert fits()


def test_withdraw_restore_and_delete_a_run(site):
    run = site.finished(site.upload(work_zip(d01=RIGHT), "Second thoughts"))["id"]
    with page_at(site.url, viewport={"width": 380, "height": 800}) as page:
        page.goto("/")
        sign_in(page, "admin", PASSWORD)
        page.goto(f"/runs/{run}/")
        page.get_by_text("Withdraw this run").click()
        page.get_by_role("button", name="Withdraw it").click()
        expect(page.locator("#verdict")).to_contain_text("admin withdrew it")
        page.get_by_role("button", name="Restore").click()
        expect(page.locator("#verdict")).to_contain_text("It scored 100.0%")
        page.get_by_text("Delete this run").click()
        page.get_by_role("button", name="Delete it for good").click()
        expect(page.get_by_role("main")).to_contain_text(f"Run {run} is deleted.")
        expect(page.get_by_role("main")).not_to_contain_text("Second thoughts")
