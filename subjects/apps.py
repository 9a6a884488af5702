from django.apps import AppConfig
from django.db.models.signals import post_migrate


class SubjectsConfig(AppConfig):
    name = "subjects"

    def ready(self) -> None:
        from subjects.default_tree import follow_defaults

        post_migrate.connect(follow_defaults, sender=self)
