from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from core.admin import ReadOnlyAdmin
from hotspots.models import SubEvent


@admin.register(SubEvent)
class SubEventAdmin(ReadOnlyAdmin):
    list_display = ["id", "subject", "place", "labels", "size", "started_at", "last_at", "incident"]
    exclude = ["words", "digest", "former_ids"]
    readonly_fields = ["labels"]
    list_filter = ["incident", "subject"]
    list_select_related = ["subject", "place", "incident"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SubEvent]:
        return super().get_queryset(request).filter(size__gt=0)
