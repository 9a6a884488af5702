"""Celery's application: `celery --app madis.celery` inspects the workers, or starts Flower."""

import os
from typing import Any

from celery import Celery
from celery.signals import celeryd_init

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "madis.settings")

app = Celery("madis", include=["core.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@celeryd_init.connect
def add_sweep(**_: Any) -> None:
    app.steps["worker"].add("core.tasks:Sweep")
