from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from briefings.models import Update
from core.admin import ReadOnlyAdmin


@admin.register(Update)
class UpdateAdmin(ReadOnlyAdmin):
    """It lists the salient sentences that were passed over too, to show why one is not on the timeline."""

    list_display = ["at", "text", "ref", "salience", "is_issued", "incident"]
    list_filter = ["incident", "is_issued"]
    list_select_related = ["item", "report", "incident"]
    search_fields = ["text"]
    ordering = ["-at"]
    exclude = ["vector"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Update]:
        return super().get_queryset(request).filter(Update.shown_if()).defer("report__text", "vector")
