"""Reading alerts and their items."""

from django.db.models import Case, Exists, F, OuterRef, Prefetch, Q, QuerySet, When

from alerts.bursts.grouping import precedence
from alerts.models import Alert, State
from hotspots.selectors.subevents import successor, with_flags
from incidents.models import Incident
from media.models import Item
from media.selectors import distinct_items, shown_items

UNRESOLVED = Q(kind=Alert.Kind.URGENT) & ~Q(state=State.CHECKED)


def standing_alerts(incident: Incident) -> QuerySet[Alert]:
    """All that can be opened by their ids. An acknowledged sub-event's always can, as it holds no words of its own."""
    is_readable = Q(is_withdrawn=False) | Q(subevent__isnull=False, acknowledged_at__isnull=False)
    alerts = Alert.objects.shown().filter(is_readable, incident=incident)
    related = "place", "subject", "item__sender", "item__place", "acknowledged_by", "state_by"
    subevents = Prefetch("subevent", with_flags(incident.subevents.all(), incident))
    return alerts.select_related(*related).prefetch_related(subevents)


def shown_alerts(incident: Incident) -> QuerySet[Alert]:
    """Urgent items that nobody has checked come first, then the latest."""
    # One happening needs one alert, so a sub-event's gives way to a burst of the same subject, place and time.
    same = {name: OuterRef(name) for name in ("subject", "place")}
    bursts = Alert.objects.filter(incident=incident, is_withdrawn=False, kind=Alert.Kind.BURST, **same)
    is_told = Exists(bursts.filter(since__lte=OuterRef("until"), until__gte=OuterRef("since")))
    alerts = standing_alerts(incident).filter(Q(subevent=None) | ~is_told, is_withdrawn=False)
    return alerts.order_by(Case(When(UNRESOLVED, then=0), default=1), "-since", "-id")


def waiting_alerts(incident: Incident) -> QuerySet[Alert]:
    """Those that still need somebody: not yet acknowledged, or urgent and not yet checked."""
    return shown_alerts(incident).filter(Q(acknowledged_at=None) | UNRESOLVED)


def alert_items(alert: Alert) -> QuerySet[Item]:
    """The items behind an alert, earliest first, with near-duplicates folded."""
    items = shown_items(alert.incident_id).order_by(F("taken_at").asc(nulls_last=True), "id")
    if alert.kind == Alert.Kind.URGENT:
        return items.filter(alert=alert)
    if alert.subevent:
        members = distinct_items(items).filter(member__subevent=successor(alert.subevent))
        return members.filter(taken_at__range=(alert.since, alert.until))
    # The same words somewhere else, or about something else, are not this alert's.
    bursts = sorted(alert.bursts.filter(is_withdrawn=False), key=precedence)
    terms = [burst.term for burst in bursts if burst.term[:2] == bursts[0].term[:2]]
    during = {"signal__at__gte": alert.since, "signal__at__lte": alert.until}
    return items.filter(signal__incident=alert.incident_id, signal__terms__overlap=terms, **during)
