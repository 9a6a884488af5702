from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from alerts.models import Alert, Burst, ClaimCheck
from alerts.selectors.alerts import is_readable
from alerts.services.follow_ups import acknowledge
from core.admin import ReadOnlyAdmin


class BurstInline(admin.TabularInline):
    model = Burst
    fields = ["term", "label", "since", "until", "count", "expected", "is_withdrawn"]


@admin.register(Alert)
class AlertAdmin(ReadOnlyAdmin):
    list_display = ["headline", "place", "kind", "since", "count", "follow_up_state", "acknowledged_by", "incident"]
    exclude = ["what", "words", "key"]
    readonly_fields = ["headline", "labels"]
    list_filter = ["incident", "kind", "is_withdrawn", ("acknowledged_at", admin.EmptyFieldListFilter)]
    list_select_related = ["place", "subject", "subevent", "acknowledged_by", "incident"]
    ordering = ["-since"]
    inlines = [BurstInline]
    actions = ["acknowledge_all"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Alert]:
        return super().get_queryset(request).filter(is_readable())

    @admin.action(description="Acknowledge the selected alerts")
    def acknowledge_all(self, request: HttpRequest, alerts: QuerySet[Alert]) -> None:
        assert isinstance(request.user, User)
        done = [acknowledge(alert, request.user) for alert in alerts.filter(acknowledged_at=None, is_withdrawn=False)]
        self.message_user(request, f"Alerts acknowledged: {len(done)}.")


@admin.register(ClaimCheck)
class ClaimCheckAdmin(ReadOnlyAdmin):
    list_display = ["subject", "place", "state", "assignee", "state_at", "state_by", "incident"]
    list_filter = ["incident", "state"]
    list_select_related = ["subject", "place", "state_by", "incident"]
