from collections.abc import Iterator

from alerts.selectors.alerts import alert_items, shown_alerts
from core.exports import Export, register
from core.exports.formats import Row
from incidents.models import Incident

MOST_REFS = 100
COLUMNS = [
    *("id", "kind", "what", "subject", "place", "lat", "lon", "since", "until", "count", "expected", "items", "refs"),
    *("state", "assignee", "note", "acknowledged_by", "acknowledged_at"),
]


def alert_rows(incident: Incident) -> Iterator[Row]:
    for alert in shown_alerts(incident).iterator(chunk_size=2000):
        refs = [alert.item.ref] if alert.item else list(alert_items(alert).values_list("ref", flat=True))
        yield {
            "id": alert.pk,
            "kind": alert.kind,
            "what": alert.headline,
            "subject": alert.subject and alert.subject.slug,
            "place": alert.where,
            "lat": alert.lat,
            "lon": alert.lon,
            "since": alert.since.astimezone(incident.zone),
            "until": alert.until.astimezone(incident.zone),
            "count": alert.count,
            "expected": alert.expected and round(alert.expected, 1),
            "items": len(refs),
            "refs": "; ".join(refs[:MOST_REFS]),
            "state": alert.follow_up_state,
            "assignee": alert.assignee,
            "note": alert.note,
            "acknowledged_by": alert.acknowledged_by and alert.acknowledged_by.username,
            "acknowledged_at": alert.acknowledged_at and alert.acknowledged_at.astimezone(incident.zone),
        }


register(Export("alerts", COLUMNS, alert_rows))
