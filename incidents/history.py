"""The record of who changed what."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet

from incidents.models import Change, Incident


def record(
    incident: Incident | None, user: User | None, action: str, target: Model, before: Any = None, after: Any = None
) -> Change:
    """Note a change. The incident is None for the whole installation, and the user for the command line."""
    return Change.objects.create(
        incident=incident,
        user=user,
        action=action,
        target_type=target._meta.label_lower,
        target_id=target.pk,
        before=before,
        after=after,
    )


def history_of(target: Model) -> QuerySet[Change]:
    changes = Change.objects.filter(target_type=target._meta.label_lower, target_id=target.pk)
    return changes.select_related("user").order_by("-id")
