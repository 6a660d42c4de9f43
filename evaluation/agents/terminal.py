"""The configuration of an agent that is named on the command line, where nobody has written one."""

import os
from collections.abc import Sequence
from pathlib import Path

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.options import split_options
from evaluation.agents.programs import anchored
from evaluation.agents.protocol import LABEL, MODEL, PASS_ENV, READABLE
from evaluation.agents.registry import adapter_class
from evaluation.agents.validation import validate

NETWORK_VARIABLES = (
    *("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"),
)


def terminal_configuration(adapter: str, options: Sequence[str] = ()) -> AgentConfiguration:
    """It carries the CLI's own login, settings and provider variables, as far as the user has them."""
    kind = adapter_class(adapter)
    parsed = split_options(options, kind.options)
    absorbed = (LABEL, MODEL, PASS_ENV, READABLE)
    kept = [word for option, value in parsed.own if option not in absorbed for word in (option.flag, value)]
    present = [name for name in (*kind.provider_variables, *NETWORK_VARIABLES) if os.environ.get(name)]
    configuration = AgentConfiguration(
        name=parsed.value(LABEL, adapter),
        adapter=adapter,
        model=parsed.value(MODEL),
        options=tuple(anchored([*kept, *parsed.rest])),
        variables=tuple(dict.fromkeys([*present, *parsed.values(PASS_ENV)])),
        login_files=tuple(name for name in kind.login_files if os.path.isfile(Path.home() / name)),
        readable_folders=tuple(os.path.abspath(os.path.expanduser(path)) for path in parsed.values(READABLE)),
    )
    validate(configuration)
    return configuration
