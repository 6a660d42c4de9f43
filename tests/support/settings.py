"""The site's settings, untouched by the developer's own. pytest reads them before any conftest.py."""

import atexit
import os
import shutil
import tempfile
from unittest import mock

from tests.support.stack import STACK, shared_variables

_folder = tempfile.mkdtemp(prefix="mihaco-settings-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

with mock.patch.dict(os.environ, {"MIHACO_HOME": _folder, **shared_variables()}, clear=True):
    from mihaco_site.settings import *  # noqa: F403
    from mihaco_site.settings import DATABASES

if STACK == "sqlite":  # a file, because heartbeats write from a thread of their own
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # spares each test client a scan of the static files
HEARTBEAT_SECONDS = 0.1
