"""Anyone in an incident can hide an item from everyone at once. They can take that back; else only a manager can."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction

from core.text import storable
from feedback.models import Flag
from incidents.models import Incident, Role
from incidents.selectors import role_of
from media.models import Item
from media.services.corrections import set_hidden
from media.services.duplicates import group_of, lock_groups


@transaction.atomic
def flag_items(user: User, incident: Incident, items: Sequence[Item], note: str = "") -> list[Item]:
    """Returns those newly hidden, copies included. A responder's flag that a manager overruled stays overruled."""
    lock_groups(incident.pk)
    items = list({item.pk: item for item in items if item.incident_id == incident.pk}.values())
    is_manager = role_of(user, incident) == Role.MANAGER
    if not is_manager:
        overruled = set(Flag.objects.filter(user=user, item__in=items, is_open=False).values_list("item", flat=True))
        items = [item for item in items if item.pk not in overruled]
    flags = [Flag(incident=incident, user=user, item=item, note=storable(note)) for item in items]
    Flag.objects.bulk_create(
        flags, update_conflicts=True, unique_fields=["item", "user"], update_fields=["is_open", "note", "at"]
    )
    if is_manager:
        uphold_flags(incident, items)
    return set_hidden(incident, items, True, user)


def uphold_flags(incident: Incident, items: Sequence[Item]) -> None:
    """A manager agrees that they stay hidden, so their flags no longer wait for one."""
    Flag.objects.filter(incident=incident, item__in=items, is_open=True).update(is_upheld=True)


@transaction.atomic
def withdraw_flags(user: User, incident: Incident, items: Sequence[Item]) -> list[Item]:
    """Take back one's own flags. Returns what is shown again: the pictures that nobody else has flagged."""
    lock_groups(incident.pk)
    flags = Flag.objects.filter(incident=incident, is_open=True)
    own = list(flags.filter(user=user, item__in=items).select_related("item"))
    flags.filter(pk__in=[flag.pk for flag in own]).delete()
    free = [flag.item for flag in own if not Item.objects.filter(group_of([flag.item_id]), flags__in=flags).exists()]
    return set_hidden(incident, free, False, user)


@transaction.atomic
def restore_items(user: User, incident: Incident, items: Sequence[Item]) -> list[Item]:
    """Returns those shown again, copies included. Their votes and verdicts count as before."""
    restored = set_hidden(incident, items, False, user)
    Flag.objects.filter(item__in=restored).update(is_open=False, is_upheld=False)
    return restored
