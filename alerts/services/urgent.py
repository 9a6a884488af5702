"""One item is enough for an alert if its sender marked it urgent, or it tells of people who need rescue."""

from django.db.models import Q

from alerts.models import Alert, State
from core.locks import lock
from media.models import Item
from media.selectors import shown_items
from media.services.duplicates import group_of
from subjects.models import Subject

RESCUE = "rescue-needed"
DESCRIPTION = ["what", "subject", "place", "since", "until", "is_withdrawn"]


def refresh_urgent_alerts(incident_id: int, item_ids: list[int]) -> None:
    rescue = Subject.objects.filter(slug=RESCUE).first()
    grounds = Q(urgent=True) | Q(subject_ids__contains=[rescue.pk]) if rescue else Q(urgent=True)
    lock("urgent", incident_id)
    items = list(shown_items(incident_id).filter(grounds, pk__in=item_ids).select_related("subject").order_by("id"))
    alerts = Alert.objects.filter(item__in=item_ids)
    # Once somebody has been sent, only a person closes it.
    alerts.filter(state=State.OPEN).exclude(item__in=items).update(is_withdrawn=True)
    standing = set(alerts.filter(is_withdrawn=False).values_list("item", flat=True))
    for item in items:
        if item.pk in standing or not _repeats_an_alert(item):
            alert = _described(item, rescue if rescue and rescue.pk in item.subject_ids else None)
            Alert.objects.bulk_create([alert], update_conflicts=True, unique_fields=["item"], update_fields=DESCRIPTION)


def _repeats_an_alert(item: Item) -> bool:
    """A forwarded picture does, unless it comes with other words: those may be another call for help."""
    if not item.has_picture:
        return False
    copies = Item.objects.filter(group_of([item.pk]), alert__is_withdrawn=False)
    return (copies.filter(caption=item.caption) if item.caption else copies).exists()


def _described(item: Item, rescue: Subject | None) -> Alert:
    at = item.taken_at or item.received_at
    marked = f"{item.subject.name}, marked urgent" if item.subject else "Marked urgent"
    return Alert(
        incident_id=item.incident_id,
        kind=Alert.Kind.URGENT,
        item=item,
        what=rescue.name if rescue else marked,
        subject=rescue or item.subject,
        place_id=item.place_id,
        since=at,
        until=at,
    )
