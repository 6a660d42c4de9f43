"""The system's Chromium, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

_QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--disable-gpu"),
]

AXE = Path(__file__).parents[1] / "site/node_modules/axe-core/axe.min.js"
LOOKS = [(width, scheme) for width in (1280, 375) for scheme in ("light", "dark")]
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((finding) => ["serious", "critical"].includes(finding.impact))
    .map((finding) => `${finding.id}: ${finding.nodes[0].html.slice(0, 120)}`)"""


@contextmanager
def page_at(url, **options):
    """Fails afterwards if a page logged an error, broke the policy or asked another host for anything."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "The browser tests need chromium on PATH. ./scripts/test installs it."
    problems = []
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        page = browser.new_context(base_url=url, **options).new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: request.url.startswith(url) or problems.append(request.url))
        yield page
        browser.close()
    assert not problems, problems


def sign_in(page, name, password):
    page.get_by_role("link", name="Sign in").first.click()
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def open_drawn(page, address):
    assert page.goto(address).status == 200, address
    charts = page.locator("[data-chart]")
    expect(charts.filter(has=page.locator(".main-svg"))).to_have_count(charts.count())
    assert all(chart.bounding_box()["height"] > 140 for chart in charts.all()), address


def problems_on(page, addresses, label):
    """At two widths, light and dark. SCREENSHOTS names a folder in which to keep a picture of each."""
    assert AXE.is_file(), "axe-core is missing. ./scripts/test installs it."
    problems = []
    for place, address in enumerate(addresses):
        for width, scheme in LOOKS:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            if scheme == "light":
                open_drawn(page, address)
                page.evaluate(AXE.read_text())
            found = page.evaluate(SERIOUS)
            found += ["too wide"] * page.evaluate("+(document.documentElement.scrollWidth > innerWidth)")
            found += ["ran a name"] * page.evaluate("+('pwned' in window)")
            problems += [(address, width, scheme, finding) for finding in found]
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{label}-{place}-{width}-{scheme}.png", full_page=True)
    return problems
