"""Django's and Celery's settings. docs/settings.md describes every variable that is read here."""

from datetime import timedelta
from importlib.resources import files
from importlib.util import find_spec
from typing import Any

import environ
from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from evaluation.errors import InputError
from evaluation.limits import cores
from evaluation.locations import BUNDLE
from mihaco_site.data_folder import open_data_folder, stored_secret_key
from mihaco_site.variables import variable

DATA_FOLDER = open_data_folder()

# Who may do what

PRIVATE_SITE: bool = variable("MIHACO_PRIVATE", bool, False)
DAILY_RUNS: int = variable("MIHACO_DAILY_RUNS", NonNegativeInt, 50)
DAILY_AGENT_TRIALS: int = variable("MIHACO_DAILY_AGENT_TRIALS", NonNegativeInt, 1000)
DAILY_RESCORINGS: int = variable("MIHACO_DAILY_RESCORINGS", NonNegativeInt, 500)

# Failed sign-ins are counted in the database, so the limit holds across web processes.
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_FAILURE_LIMIT: int = variable("MIHACO_SIGN_IN_ATTEMPTS", PositiveInt, 5)
SIGN_IN_PAUSE_MINUTES: int = variable("MIHACO_SIGN_IN_PAUSE_MINUTES", PositiveInt, 15)
AXES_COOLOFF_TIME = timedelta(minutes=SIGN_IN_PAUSE_MINUTES)
# Both together: behind a proxy everyone has one address, and by name alone anyone could lock anyone out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_CALLABLE = "mihaco_site.lockout.locked_out"
AXES_USERNAME_CALLABLE = "mihaco_site.lockout.name_tried"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False

# Jobs

TRACKS = [
    "runs.tracks.correctness.Correctness",
    "runs.tracks.scenarios.Scenarios",
    "runs.tracks.minimalism.Minimalism",
]

QUEUE_THREADS: dict[str, int] = {
    "agents": variable("MIHACO_AGENT_THREADS", PositiveInt, 8),
    "grading": variable("MIHACO_GRADING_THREADS", PositiveInt, cores()),
}
HEARTBEAT_SECONDS: float = variable("MIHACO_HEARTBEAT_SECONDS", PositiveFloat, 5.0)
STALE_SECONDS: float = variable("MIHACO_STALE_SECONDS", PositiveFloat, 30.0)
SWEEP_SECONDS: float = variable("MIHACO_SWEEP_SECONDS", PositiveFloat, 2.0)
RETRY_SECONDS: float = variable("MIHACO_RETRY_SECONDS", PositiveFloat, 15.0)
STAGE_ATTEMPTS: int = variable("MIHACO_STAGE_ATTEMPTS", PositiveInt, 3)
if STALE_SECONDS < 2 * HEARTBEAT_SECONDS:
    raise InputError("MIHACO_STALE_SECONDS must be at least twice MIHACO_HEARTBEAT_SECONDS.")

_REDIS_URL = variable("REDIS_URL", str, "")
if _REDIS_URL and not _REDIS_URL.startswith(("redis://", "rediss://", "redis+socket://")):
    raise InputError("REDIS_URL must start with redis://, rediss:// or redis+socket://.")
_REDIS_OPTIONS = {"socket_connect_timeout": 5, "socket_timeout": 15, "socket_keepalive": True}
_REDIS_OPTIONS["max_retries"] = 0  # whoever publishes must not wait for it; a worker reconnects by itself
EMBEDDED_BROKER = None if _REDIS_URL else DATA_FOLDER / "broker.sqlite3"
CELERY_BROKER_URL = _REDIS_URL or f"sqla+sqlite:///{EMBEDDED_BROKER}"
CELERY_BROKER_TRANSPORT_OPTIONS = _REDIS_OPTIONS if _REDIS_URL else {"connect_args": {"timeout": 30}}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Acknowledged late, a task that outlasts Redis's visibility timeout would be delivered again.
CELERY_TASK_ACKS_LATE = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # the sweep repeats what could not be sent
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_IMPORTS = ["runs.tasks"]

# Database

_DATABASE: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_FOLDER / "mihaco.sqlite3"}
if _DATABASE_URL := variable("DATABASE_URL", str, ""):
    if not _DATABASE_URL.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise InputError("DATABASE_URL must start with postgres:// or sqlite://.")
    _DATABASE = environ.Env.db_url_config(_DATABASE_URL)
if _DATABASE["ENGINE"].endswith("sqlite3"):
    _DATABASE["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        # A transaction that began as a reader fails at once when it turns to writing; this one waits.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
    }
elif not find_spec("psycopg"):
    raise InputError('DATABASE_URL names PostgreSQL, which needs a driver: pip install ".[postgres]"')
else:
    _DATABASE.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
DATABASES = {"default": _DATABASE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Web

DEBUG = False
SECRET_KEY = variable("MIHACO_SECRET_KEY", str, "") or stored_secret_key(DATA_FOLDER)
ALLOWED_HOSTS = [
    *("localhost", "127.0.0.1", "[::1]"),
    *variable("MIHACO_ALLOWED_HOSTS", str, "").replace(",", " ").split(),
]
BEHIND_HTTPS: bool = variable("MIHACO_HTTPS", bool, False)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_HTTPS
SECURE_HSTS_SECONDS = 365 * 86_400 if BEHIND_HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = BEHIND_HTTPS
# Cookies ignore the port, and Django's default names would clash with other sites on localhost.
SESSION_COOKIE_NAME = "mihaco_session"
CSRF_COOKIE_NAME = "mihaco_csrf"

INSTALLED_APPS = [
    "mihaco_site",
    "leaderboard",
    "runs",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "mihaco_site.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "mihaco_site.middleware.PrivateSiteMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "mihaco_site.middleware.OutageMiddleware",
    "mihaco_site.middleware.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "mihaco_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BUNDLE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["runs.templatetags.figures"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "mihaco_site.upload_handlers.NamelessFileUploadHandler",
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [BUNDLE / "static", ("plotly", str(files("plotly") / "package_data"))]
WHITENOISE_USE_FINDERS = True  # so that there is nothing to collect

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
