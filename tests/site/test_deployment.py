"""The files in deploy/, and the commands in docs/deployment.md as they are written there."""

import http.client
import json
import os
import re
import secrets
import ssl
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from evaluation.locations import PACKAGES
from tests.support import stack
from tests.support.crowd import NO_ANSWER, status_of
from tests.support.machines import Web
from tests.support.running_site import PASSWORD, RunningSite, mihaco
from tests.support.servers import free_port, program
from tests.support.site import HALF, RIGHT, SOLVE, reporting, wait_for, work_zip, write_site_suite

DEPLOY = PACKAGES / "deploy"


def deployed_variables():
    """Without the places, which each test has its own of."""
    pairs = dict(re.findall(r"^(\w+)=(.*)", (DEPLOY / "mihaco.env").read_text(), re.MULTILINE))
    ours = {name: pairs[name] for name in pairs.keys() - {"DATABASE_URL", "REDIS_URL", "MIHACO_HOME"}}
    return ours | {"MIHACO_SECRET_KEY": secrets.token_hex(32)}


def follow(heading, folder, **variables):
    """Runs the first block of commands under that heading."""
    section = (PACKAGES / "docs/deployment.md").read_text().split(f"# {heading}\n")[1]
    path = os.pathsep.join(
        [str(Path(sys.executable).parent), str(Path(program("initdb")).parent), os.defpath]
    )
    script = re.search("```sh\n(.*?)```", section, re.DOTALL)[1]
    subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=os.environ | variables | {"PATH": path}, check=True
    )


def test_djangos_deployment_check_is_clean_with_the_deployed_settings_only():
    arguments = ("check", "--deploy", "--fail-level=DEBUG")
    done = mihaco(*arguments, **deployed_variables())
    assert (done.returncode, done.stdout) == (0, "System check identified no issues (0 silenced).\n")
    assert mihaco(*arguments).returncode == 1


@pytest.mark.stack("postgres")
def test_work_moves_from_sqlite_and_comes_back_from_a_backup(tmp_path):
    def contents(site):
        runs = [site.api(f"runs/{id}") for id in ids]
        files = site.sql("SELECT digest, compressed FROM runs_blob")
        return runs, site.api("leaderboard"), sorted(files), site.sql("SELECT password FROM auth_user")

    site = RunningSite(tmp_path, write_site_suite(tmp_path / "suite"), "--no-baselines")
    site.variables |= {"DATABASE_URL": "", "REDIS_URL": ""}
    with site:
        script = f"{SOLVE}; {reporting(0.25)}; printf 'caf\\303\\251 \\342\\200\\250 \\0'"
        site.define(name="agent", adapter="command", options=("sh", "-c", script))
        ids = [site.upload(work_zip(e01=RIGHT, e02=HALF, d01=RIGHT), "mine")]
        ids.append(site.launch(configurations=["agent"]))
        assert [site.finished(id)["weighted_partial"] for id in ids] == [0.875, 1]
        before = contents(site)

    site.variables |= stack.fresh_variables()
    follow("Moving from SQLite", tmp_path, OLD_HOME=site.variables["MIHACO_HOME"], **site.variables)
    site.variables["MIHACO_HOME"] = str(tmp_path / "elsewhere")
    with site:
        assert contents(site) == before  # read with the old token
        follow("Back up", tmp_path, **site.variables)

    site.variables |= stack.fresh_variables()
    follow("Restore", tmp_path, **site.variables)
    with site:
        assert contents(site) == before
        assert site.finished(site.upload(work_zip(d01=HALF), "later"))["id"] > max(ids)


@pytest.mark.stack("postgres")
def test_the_site_works_behind_the_tls_proxy(tmp_path):
    suite = write_site_suite(tmp_path / "suite")
    web = Web(tmp_path / "web", suite, MIHACO_ADMIN_PASSWORD=PASSWORD, **deployed_variables())
    plain, secure = free_port(), free_port()
    host = f"mihaco.example.com:{secure}"
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"
    )
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    servers = (DEPLOY / "nginx.conf").read_text()
    for written, here in {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        ":8000": f":{web.role[-1]}",
        "/etc/ssl/mihaco": str(tmp_path),
    }.items():
        servers = servers.replace(written, here)
    folders = "".join(
        f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    frame = "daemon off; master_process off; pid pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{frame} http {{ access_log off; {folders} {servers} }}")

    def ask(path, body=None, **headers):
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        connection = http.client.HTTPSConnection("localhost", secure, context=trust, timeout=60)
        connection.request("POST" if body else "GET", path, body, {"Host": host, **headers})
        return connection.getresponse()

    nginx = subprocess.Popen([program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    try:
        with web:
            wait_for(lambda: status_of(f"http://127.0.0.1:{secure}") != NO_ANSWER)
            form = ask("/login/")
            assert "max-age=31536000" in form.headers["Strict-Transport-Security"]
            csrf = re.search(r"mihaco_csrf=(\w+)", form.headers["Set-Cookie"])[1]
            signed_in = ask(
                "/login/",
                urlencode({"username": "admin", "password": PASSWORD, "csrfmiddlewaretoken": csrf}),
                Cookie=f"mihaco_csrf={csrf}",
                Origin=f"https://{host}",
                **{"Content-Type": "application/x-www-form-urlencoded"},
            )
            [session] = [each for each in signed_in.headers.get_all("Set-Cookie") if "session" in each]
            assert signed_in.status == 302 and "Secure" in session
            assert [ask("/workers/", Cookie=each).status for each in (session.split(";")[0], "")] == [
                200,
                302,
            ]

            large = work_zip(d01={"solution.py": RIGHT, "noise.bin": secrets.token_bytes(3_000_000)})
            uploaded = ask(
                "/api/v1/uploads",
                encode_multipart(BOUNDARY, {"file": large, "configuration": "mine"}),
                Authorization=f"Bearer {web.command('token').strip()}",
                **{"Content-Type": MULTIPART_CONTENT},
            )
            assert json.load(uploaded)["url"] == f"https://{host}/runs/1/"

            unsafe = http.client.HTTPConnection("127.0.0.1", plain, timeout=60)
            unsafe.request("GET", "/runs/", headers={"Host": "mihaco.example.com"})
            assert unsafe.getresponse().headers["Location"] == "https://mihaco.example.com/runs/"
    finally:
        nginx.terminate()
        nginx.wait()
