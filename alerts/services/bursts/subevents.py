"""Alerts on sub-events that are new or growing fast."""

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
DESCRIPTION = ["what", "words", "subject", "place", "since", "until", "count", "expected", "is_withdrawn"]


def refresh_subevent_alerts(incident_id: int, subevent_ids: list[int]) -> None:
    lock("bursts", incident_id)
    for alert in Alert.objects.filter(subevent__in=subevent_ids, subevent__merged_into__isnull=False):
        assert alert.subevent
        alert.subevent = successor(alert.subevent)
        alert.save(update_fields=["subevent"])
        subevent_ids = [*subevent_ids, alert.subevent.pk]
    telling = SubEvent.objects.filter(Q(size__gte=FEWEST_VOICES) | Q(alerts__is_withdrawn=False), pk__in=subevent_ids)
    for subevent in telling.distinct().select_related("subject"):
        items = counted_items(incident_id).filter(member__subevent=subevent)
        _settle(subevent, Alert.Kind.NEW_SUBEVENT, growth.birth(_heard(items.order_by("taken_at", "id"))), None)
        _watch_growth(subevent, items)


def _heard(items: QuerySet[Item]) -> list[growth.Heard]:
    rows = items.values_list("taken_at", *VOICE_FIELDS)[:MOST_READ]
    return sorted(growth.Heard(at, voice_of(*who)) for at, *who in rows if at)


def _watch_growth(subevent: SubEvent, items: QuerySet[Item]) -> None:
    everything = _heard(items.order_by("-taken_at", "-id"))
    heard = [each for each in everything if each.at >= everything[-1].at - LOOKBACK]
    surges, judged_from = [], None
    if heard:
        days = range(slot_of(heard[0].at) // DAY, slot_of(heard[-1].at) // DAY + 1)
        surges = growth.surges(heard, series(subevent.incident_id, [EVERYTHING], days)[0], days[0] * DAY)
    if heard and (len(everything) == MOST_READ or len(heard) < len(everything)):
        # What lies before the items that were read, or too near their start to have a history, is left as it was.
        judged_from = heard[0].at + max(LEAST_HISTORY * SLOT, (heard[-1].at - heard[0].at) / 2)
    _settle(subevent, Alert.Kind.GROWING_SUBEVENT, surges, judged_from)


def _settle(subevent: SubEvent, kind: str, surges: list[growth.Surge], judged_from: datetime | None) -> None:
    """Of alerts that a merge has brought together, an acknowledged one stays."""
    alerts = list(subevent.alerts.filter(kind=kind).order_by("acknowledged_at", "is_withdrawn", "id"))
    for surge in surges:
        alert = next((each for each in alerts if each.since <= surge.until and surge.since <= each.until), None)
        if alert:
            alerts.remove(alert)
        alert = alert or Alert(incident_id=subevent.incident_id, kind=kind, subevent=subevent)
        alert.what = subevent.subject.name if subevent.subject else ", ".join(subevent.labels[:3]).capitalize()
        alert.what = alert.what or "Items close together"
        alert.words, alert.subject, alert.place_id = subevent.labels, subevent.subject, subevent.place_id
        alert.since, alert.until, alert.count, alert.expected = surge.since, surge.until, surge.count, surge.expected
        alert.is_withdrawn = False
        alert.save(update_fields=DESCRIPTION if alert.pk else None)
    groundless = [alert.pk for alert in alerts if judged_from is None or alert.since >= judged_from]
    Alert.objects.filter(pk__in=groundless).update(is_withdrawn=True)
