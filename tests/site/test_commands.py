import socket

import pytest

from tests.support.running_site import mihaco


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["upp"], {}, "no command 'upp'"),
        (["up", "--prot", "1"], {}, "--prot"),
        (["up", "--port", "99999"], {}, "not a port"),
        (["worker", "--queues", "nonesuch"], {}, "no queue 'nonesuch'"),
        (["token"], {"MIHACO_PRIVATE": "perhaps"}, "MIHACO_PRIVATE"),
        (["web", "--port", "0"], {"MIHACO_SUITE": "/nonesuch"}, "not a suite"),
    ],
)
def test_wrong_use_is_one_line_and_exit_2(arguments, variables, cause):
    done = mihaco(*arguments, **variables)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = mihaco("up", "--port", port)
    assert (done.returncode, done.stderr) == (
        2,
        f"mihaco: Port {port} is in use. Choose another with --port.\n",
    )
