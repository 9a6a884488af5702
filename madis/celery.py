import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "madis.settings")

app = Celery("madis", include=["core.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
