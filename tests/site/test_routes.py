"""Every route, asked by every role, against the table of roles in docs/site.md."""

import io
import re
import zipfile
from dataclasses import dataclass, field

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, path

from mihaco_site import urls
from mihaco_site.health import healthz
from runs.added_scenarios import add_scenarios
from runs.models import AddedScenario, ApiToken
from tests.support.site import (
    GOLD_MARK,
    HIDDEN,
    RIGHT,
    browser_of,
    launch,
    script_of,
    shell_agent,
    upload,
    work,
    work_zip,
)

NOBODY = frozenset()
STAFF = frozenset({"staff"})
OWNER = STAFF | {"owner"}
MEMBERS = OWNER | {"other"}
READERS = MEMBERS | {"visitor"}
OPEN = READERS | {"visitor of a private site"}

WORK = "the_owners_words"
AGENT = f"printf 'def double({WORK}):\\n    return {WORK}**2\\n' | tee solution.py; echo {WORK} >&2"
# Words that an answer may hold only for these roles, whatever the route.
GUARDED = {"test_doubles_one": MEMBERS, WORK: OWNER, HIDDEN: STAFF, GOLD_MARK: NOBODY}


@dataclass(frozen=True)
class Rule:
    who: frozenset
    of: str = ""  # what stands for the parameter in its address
    query: str = ""
    body: dict = field(default_factory=dict)


PAIR = "?c=agent&c=uploaded&category=debug"
RULES = {
    "": Rule(READERS),
    "leaderboard.csv": Rule(READERS),
    "grid/": Rule(READERS),
    "usage/": Rule(READERS),
    "history/": Rule(READERS),
    "entries/<int:id>/": Rule(READERS, "configuration"),
    "compare/": Rule(READERS, query=PAIR),
    "compare.csv": Rule(READERS, query=PAIR),
    "compare/<path:key>/": Rule(READERS, "task", PAIR),
    "rubrics/": Rule(READERS),
    "tasks/": Rule(READERS),
    "tasks/<path:key>/": Rule(READERS, "task"),
    "workspace.zip": Rule(READERS),
    "upload/": Rule(MEMBERS),
    "launch/": Rule(MEMBERS),
    "launch/forecast/": Rule(MEMBERS),
    "runs/": Rule(READERS),
    "runs/<int:id>/": Rule(READERS, "run"),
    "runs/<int:id>.csv": Rule(READERS, "run"),
    "runs/reprice/": Rule(STAFF),
    "workers/": Rule(STAFF),
    "runs/<int:id>/control/": Rule(OWNER, "run", body={"action": "score"}),
    "runs/<int:id>/delete/": Rule(STAFF, "run"),
    "trials/<int:id>/": Rule(READERS, "trial"),
    "trials/<int:id>/files.zip": Rule(OWNER, "trial"),
    "trials/<int:id>/atif.json": Rule(OWNER, "trial"),
    "trials/<int:id>/log.txt": Rule(OWNER, "trial"),
    "trials/<int:id>/raw.txt": Rule(OWNER, "trial"),
    "configurations/": Rule(STAFF),
    "configurations/new/": Rule(STAFF),
    "configurations/export.yaml": Rule(STAFF),
    "configurations/<int:id>/": Rule(STAFF, "configuration"),
    "configurations/<int:id>/edit/": Rule(STAFF, "configuration"),
    "configurations/<int:id>/duplicate/": Rule(STAFF, "configuration"),
    "configurations/<int:id>/check/": Rule(STAFF, "configuration"),
    "configurations/<int:id>/delete/": Rule(STAFF, "unused"),
    "configurations/<int:id>/export.yaml": Rule(STAFF, "configuration"),
    "scenarios/": Rule(STAFF),
    "scenarios/<int:id>/remove/": Rule(STAFF, "scenario"),
    "account/": Rule(MEMBERS),
    "account/password/": Rule(MEMBERS),
    "account/tokens/<int:id>/revoke/": Rule(frozenset({"owner"}), "token"),
    "login/": Rule(OPEN),
    "logout/": Rule(READERS),
    "healthz": Rule(OPEN),
    "favicon.ico": Rule(READERS),
    "api/v1/": Rule(NOBODY),
    "api/v1/openapi.json": Rule(OPEN),
    "api/v1/uploads": Rule(MEMBERS, body={"configuration": "more"}),
    "api/v1/runs": Rule(MEMBERS, body={"configurations": ["agent"]}),
    "api/v1/runs/<id>": Rule(READERS, "run"),
    "api/v1/leaderboard": Rule(READERS),
    "api/v1/comparison": Rule(READERS, query=PAIR),
    "admin/": Rule(STAFF),
    "admin/login/": Rule(OPEN),
    "admin/logout/": Rule(STAFF),
    "admin/password_change/": Rule(STAFF),
    "admin/password_change/done/": Rule(STAFF),
    "admin/autocomplete/": Rule(NOBODY),
    "admin/jsi18n/": Rule(STAFF),
    "admin/r/<path:content_type_id>/<path:object_id>/": Rule(NOBODY, "person"),
    "admin/auth/user/": Rule(STAFF),
    "admin/auth/user/add/": Rule(STAFF),
    "admin/auth/user/<id>/password/": Rule(STAFF, "person"),
    "admin/auth/user/<path:object_id>/": Rule(STAFF, "person"),
    "admin/auth/user/<path:object_id>/change/": Rule(STAFF, "person"),
    "admin/auth/user/<path:object_id>/history/": Rule(STAFF, "person"),
    "admin/auth/user/<path:object_id>/delete/": Rule(NOBODY, "person"),
    "admin/^(?P<app_label>auth)/$": Rule(STAFF, "app"),
    "admin/(?P<url>.*)$": Rule(NOBODY, "task"),
}


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def require_a_rule_for_each(patterns):
    assert set(routes(patterns)) == set(RULES), "Say in RULES who may use each route."


@pytest.fixture
def things(member, other, staff):
    """What the routes name. The member owns the run, the trial and the token."""
    run = launch(member, shell_agent(AGENT), categories=["debug"])
    upload(staff, "uploaded", d01=RIGHT)
    work()
    add_scenarios(b"name: ours\ncategory: talk\nprompt: Go.\nexpected: {contains: Go}\n", "ours.yaml")
    ApiToken.issue(member, "to revoke")
    return {
        "run": run.pk,
        "trial": run.trials.get().pk,
        "task": "d01_three",
        "configuration": run.configuration_id,
        "unused": shell_agent("true", "unused").pk,
        "scenario": AddedScenario.objects.get().pk,
        "token": ApiToken.objects.get().pk,
        "person": other.pk,
        "app": "auth",
    }


def ask(user, method, route, things):
    """The answer, and whether it wrote to the database. What it wrote is undone."""
    rule = RULES[route]
    address = (
        "/" + re.sub(r"\^?\(.*?\)|<.*?>", lambda _: str(things[rule.of]), route).rstrip("$") + rule.query
    )
    body = {**rule.body, **({"file": work_zip(d01=RIGHT)} if route == "api/v1/uploads" else {})}
    as_json = {"content_type": "application/json"} if route == "api/v1/runs" else {}
    with transaction.atomic():
        client = script_of(user) if user and route.startswith("api/") else browser_of(user)
        client.handler.enforce_csrf_checks = False
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(address) if method == "GET" else client.post(address, body, **as_json)
        transaction.set_rollback(True)
    return answer, any(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries)


def is_refusal(answer):
    target = answer.get("Location", "")
    # The admin sends a stranger who signs out to its front page, and from there to its sign-in.
    turned_away = "login/" in target or (target, answer.request["PATH_INFO"]) == ("/admin/", "/admin/logout/")
    return turned_away or answer.status_code in (401, 403, 404, 405)


def text_of(answer):
    if answer.get("Content-Type") != "application/zip":
        return answer.text
    archive = zipfile.ZipFile(io.BytesIO(answer.content))
    return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.mark.parametrize("role", sorted(OPEN))
def test_each_route_serves_its_roles_and_no_other(role, things, member, other, staff, settings):
    require_a_rule_for_each(get_resolver().url_patterns)
    user = {"owner": member, "other": other, "staff": staff}.get(role)
    settings.PRIVATE_SITE = role != "visitor"
    served, seen = set(), set()
    for route in RULES:
        for method in ("GET", "POST"):
            answer, wrote = ask(user, method, route, things)
            seen |= {words for words in GUARDED if words in text_of(answer)}
            if is_refusal(answer):
                assert not wrote, (method, route)
            else:
                assert answer.status_code < 400 or (method, answer.status_code) == ("POST", 400), route
                served.add(route)
    assert served == {route for route, rule in RULES.items() if role in rule.who}
    assert seen == {words for words, who in GUARDED.items() if role in who}


def test_the_walk_fails_on_a_route_that_it_does_not_know():
    with pytest.raises(AssertionError, match="Say in RULES"):
        require_a_rule_for_each([*urls.urlpatterns, path("unknown/", healthz)])
