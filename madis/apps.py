from django.apps import AppConfig


class MadisConfig(AppConfig):
    name = "madis"

    def ready(self) -> None:
        # Imported here rather than with the package, so that `madis --help` and the keepers stay light.
        from madis import celery  # noqa: F401
