from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from core.admin import ReadOnlyAdmin
from hotspots.models import WrongItem
from hotspots.selectors.relevance import wrong_items
from media.models import Item


@admin.register(WrongItem)
class WrongItemAdmin(ReadOnlyAdmin):
    """The paper's low-priority notice to the administrator. An item leaves the list when it is corrected."""

    list_display = ["ref", "lacks", "kind", "caption", "address", "received_at", "incident"]
    list_filter = ["incident", "kind", ("lat", admin.EmptyFieldListFilter), ("taken_at", admin.EmptyFieldListFilter)]
    list_select_related = ["incident"]
    search_fields = ["ref", "caption"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Item]:
        return wrong_items(super().get_queryset(request)).filter(status=Item.Status.READY)

    def lacks(self, item: Item) -> str:
        return " and ".join(name for name, value in (("position", item.lat), ("time", item.taken_at)) if value is None)
