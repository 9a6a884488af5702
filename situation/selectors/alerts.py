"""Reading alerts and their items."""

from django.db.models import Case, F, Q, QuerySet, When

from incidents.models import Incident
from media.models import Item
from media.selectors import shown_items
from situation.models import Alert, State

UNRESOLVED = Q(kind=Alert.Kind.URGENT) & ~Q(state=State.CHECKED)


def shown_alerts(incident: Incident) -> QuerySet[Alert]:
    """Urgent items that nobody has checked come first, then the latest."""
    alerts = Alert.objects.filter(incident=incident, is_withdrawn=False).exclude(item__hidden=True)
    alerts = alerts.select_related("place", "subject", "item", "acknowledged_by", "state_by")
    return alerts.order_by(Case(When(UNRESOLVED, then=0), default=1), "-since", "-id")


def waiting_alerts(incident: Incident) -> QuerySet[Alert]:
    """Those that still need somebody: not yet acknowledged, or urgent and not yet checked."""
    return shown_alerts(incident).filter(Q(acknowledged_at=None) | UNRESOLVED)


def alert_items(alert: Alert) -> QuerySet[Item]:
    """The items behind an alert, earliest first, with near-duplicates folded."""
    items = shown_items(alert.incident_id).order_by(F("taken_at").asc(nulls_last=True), "id")
    if alert.kind == Alert.Kind.URGENT:
        return items.filter(alert=alert)
    terms = list(alert.bursts.filter(is_withdrawn=False).values_list("term", flat=True))
    during = {"signal__at__gte": alert.since, "signal__at__lte": alert.until}
    return items.filter(signal__incident=alert.incident_id, signal__terms__overlap=terms, **during)
