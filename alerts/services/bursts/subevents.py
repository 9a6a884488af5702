"""Alerts on sub-events that are new or growing fast."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from alerts.bursts import growth
from alerts.bursts.counting import DAY, EVERYTHING, SLOT, slot_of
from alerts.bursts.detector import LEAST_HISTORY
from alerts.bursts.statistics import FEWEST_VOICES
from alerts.models import Alert
from alerts.services.bursts.tallying import VOICE_FIELDS, counted_items, series, voice_of
from core.locks import lock
from hotspots.models import SubEvent
from hotspots.selectors.subevents import successor
from media.models import Item

MOST_READ = 1000  # items at each end of a sub-event, so that a large one costs no more than that
LOOKBACK = timedelta(days=7)
DESCRIPTION = ["subevent", "subject", "place", "since", "until", "count", "expected", "is_withdrawn"]


def refresh_subevent_alerts(incident_id: int, subevent_ids: list[int]) -> None:
    lock("bursts", incident_id)
    held = _alerts_by_successor(incident_id)
    changed = SubEvent.objects.filter(pk__in=subevent_ids).defer("former_ids")
    for subevent in {successor(each) for each in changed}:
        alerts = held[subevent.pk]
        if subevent.size >= FEWEST_VOICES or alerts:
            items = counted_items(incident_id).filter(member__subevent=subevent)
            births = growth.birth(_heard(items.order_by("taken_at", "id")))
            _settle(subevent, alerts, Alert.Kind.NEW_SUBEVENT, births, None)
            _watch_growth(subevent, alerts, items)


def _alerts_by_successor(incident_id: int) -> dict[int, list[Alert]]:
    """A merged sub-event's alerts stay its own while they can, so that they return with it if the merge is undone."""
    held = defaultdict(list)
    alerts = Alert.objects.filter(incident=incident_id).exclude(subevent=None).select_related("subevent__merged_into")
    for alert in alerts.defer("subevent__former_ids").order_by("acknowledged_at", "is_withdrawn", "id"):
        assert alert.subevent
        held[successor(alert.subevent).pk].append(alert)
    return held


def _heard(items: QuerySet[Item]) -> list[growth.Heard]:
    rows = items.values_list("taken_at", *VOICE_FIELDS)[:MOST_READ]
    return sorted(growth.Heard(at, voice_of(*who)) for at, *who in rows if at)


def _watch_growth(subevent: SubEvent, alerts: list[Alert], items: QuerySet[Item]) -> None:
    everything = _heard(items.order_by("-taken_at", "-id"))
    heard = [each for each in everything if each.at >= everything[-1].at - LOOKBACK]
    surges, judged_from = [], None
    if heard:
        days = range(slot_of(heard[0].at) // DAY, slot_of(heard[-1].at) // DAY + 1)
        surges = growth.surges(heard, series(subevent.incident_id, [EVERYTHING], days)[0], days[0] * DAY)
    if heard and (len(everything) == MOST_READ or len(heard) < len(everything)):
        # What lies before the items that were read, or too near their start to have a history, is left as it was.
        judged_from = heard[0].at + max(LEAST_HISTORY * SLOT, (heard[-1].at - heard[0].at) / 2)
    _settle(subevent, alerts, Alert.Kind.GROWING_SUBEVENT, surges, judged_from)


def _settle(
    subevent: SubEvent, held: list[Alert], kind: str, surges: list[growth.Surge], judged_from: datetime | None
) -> None:
    """Each surge gets an alert: the sub-event's own, or else that of one which merged into it, or else a new one."""
    alerts = sorted((each for each in held if each.kind == kind), key=lambda each: each.subevent_id != subevent.pk)
    for surge in surges:
        alert = next((each for each in alerts if each.since <= surge.until and surge.since <= each.until), None)
        if alert:
            alerts.remove(alert)
        alert = alert or Alert(incident_id=subevent.incident_id, kind=kind)
        alert.subevent, alert.subject_id, alert.place_id = subevent, subevent.subject_id, subevent.place_id
        alert.since, alert.until, alert.count, alert.expected = surge.since, surge.until, surge.count, surge.expected
        alert.is_withdrawn = False
        alert.save(update_fields=DESCRIPTION if alert.pk else None)
    left_over = [alert.pk for alert in alerts if judged_from is None or alert.since >= judged_from]
    # What a person has acknowledged stands for as long as there is a sub-event, however that is regrouped.
    Alert.objects.filter(pk__in=left_over).update(is_withdrawn=Q(acknowledged_at=None) if subevent.size else True)
