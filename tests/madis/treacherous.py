"""The real settings, with a decoder that crashes or hangs, inside C, on pictures of two sizes."""

import ctypes
import dataclasses

from django.apps import AppConfig

from madis.settings import *  # noqa: F403
from madis.settings import INSTALLED_APPS as REAL_APPS

CRASHES, HANGS = (101, 101), (102, 102)
INSTALLED_APPS = [*REAL_APPS, "tests.madis.treacherous.Treachery"]


class Treachery(AppConfig):
    name = "tests.madis"
    label = "treachery"

    def ready(self):
        from PIL.JpegImagePlugin import JpegImageFile

        from core.jobs import register
        from media.stages import LOOK

        def draft(picture, *wanted):
            if picture.size == CRASHES:
                ctypes.string_at(0)
            if picture.size == HANGS:
                ctypes.PyDLL(None).sleep(3600)

        JpegImageFile.draft = draft
        register(dataclasses.replace(LOOK, seconds=20))
