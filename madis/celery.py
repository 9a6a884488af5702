"""Celery's application: `celery --app madis.celery` inspects the workers, or starts Flower."""

import os
import sys
from types import ModuleType
from typing import Any

from celery import Celery
from celery.loaders.app import AppLoader
from celery.signals import celeryd_init

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "madis.settings")


class Loader(AppLoader):
    """Celery looks for modules in the current folder first. That is a user's, and may hold anybody's files."""

    def import_from_cwd(self, module: str, imp: Any = None, package: str | None = None) -> ModuleType:
        return self.import_module(module, package)


import_path = sys.path.copy()
app = Celery("madis", loader="madis.celery:Loader", include=["core.tasks"])
sys.path[:] = import_path  # Celery's support for Django adds that folder too, and for good
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@celeryd_init.connect
def add_sweep(**_: Any) -> None:
    app.steps["worker"].add("core.tasks:Sweep")
