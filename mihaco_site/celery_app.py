"""The Celery app. Its settings are those that start with CELERY_ in settings.py."""

from celery import Celery

app = Celery("mihaco")
app.config_from_object("django.conf:settings", namespace="CELERY")
