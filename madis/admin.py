"""Read-only pages for the models that have none of their own, such as the analysis's working tables."""

from django.apps import apps
from django.contrib import admin
from django.db.models import Model

from core.admin import ReadOnlyAdmin

MOST_COLUMNS = 6
PLAIN_TYPES = ("Integer", "Float", "Char", "Boolean", "DateTime", "ForeignKey", "OneToOne", "Auto")


def _columns(model: type[Model]) -> list[str]:
    """Related rows by their ids, which costs no query."""
    plain = [field for field in model._meta.fields if any(kind in field.get_internal_type() for kind in PLAIN_TYPES)]
    return [field.attname for field in plain[:MOST_COLUMNS]]


for model in apps.get_models():
    # Django's admin can't show a model whose key has several columns.
    if not (admin.site.is_registered(model) or model.__module__.startswith("django.") or model._meta.is_composite_pk):
        admin.site.register(model, ReadOnlyAdmin, list_display=_columns(model), show_full_result_count=False)
