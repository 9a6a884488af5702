from django.apps import AppConfig
from django.db.models.signals import post_migrate


class SubjectsConfig(AppConfig):
    name = "subjects"

    def ready(self) -> None:
        from subjects.default_tree import plant_default_tree

        post_migrate.connect(plant_default_tree, sender=self)
