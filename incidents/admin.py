from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from core.admin import ReadOnlyAdmin
from incidents.models import Change, Membership, Token


@admin.register(Change)
class ChangeAdmin(ReadOnlyAdmin):
    list_display = ["at", "user", "action", "target_type", "target_id", "before", "after", "incident"]
    list_filter = ["incident", "action"]
    list_select_related = ["user", "incident"]


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    """Deleting a token signs its device out."""

    list_display = ["user", "device", "created_at"]
    search_fields = ["user__username", "device"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


@admin.register(Membership)
class MembershipAdmin(admin.ModelAdmin):
    list_display = ["user", "role", "incident"]
    list_filter = ["incident", "role"]
    autocomplete_fields = ["user"]
