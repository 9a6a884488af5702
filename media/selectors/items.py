"""The one gate to items. Every list, count, search, export and file goes through it."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from incidents.models import Incident, Role
from incidents.selectors import role_of
from media.models import Item

FLAGGED = Q(hidden=True)


def shown_items(incident: Incident | int) -> QuerySet[Item]:
    """The incident's items that nobody has flagged."""
    return Item.objects.shown().filter(incident=incident)


def distinct_items(items: QuerySet[Item]) -> QuerySet[Item]:
    """Each picture once: its best copy stands for its near-duplicates."""
    return items.filter(duplicate_of=None)


def flagged_items(user: User, incident: Incident) -> QuerySet[Item]:
    """What a manager may review and restore."""
    if role_of(user, incident) != Role.MANAGER:
        return Item.objects.none()
    return Item.objects.filter(FLAGGED, incident=incident)
