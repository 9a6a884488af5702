"""Sub-events in order of relevance, for the briefing and the map."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Max, Sum

from incidents.models import Incident
from media.selectors import shown_items
from situation.models import SubEvent
from situation.relevance.settings import FALLING, Label
from situation.selectors.relevance import with_severity
from situation.selectors.subevents import latest_time, subevents

HALVED_AFTER = timedelta(hours=12)


@dataclass(frozen=True)
class Hotspot:
    """`items` and `severity` (the highest) are those of the period. `share` is of all the hotspots' scores."""

    subevent: SubEvent
    items: int
    severity: float
    score: float
    share: float
    label: Label
    is_active: bool


def hotspots(
    incident: Incident, *, since: datetime | None = None, until: datetime | None = None, limit: int | None = None
) -> list[Hotspot]:
    """The sub-events with items from `since` to `until`, by their items' summed severity.

    With no `since`, a sub-event's score falls as it goes without items: to a half after 12 hours, a third after 24.
    """
    items = shown_items(incident).filter(member__subevent__size__gt=0)
    items = items.filter(taken_at__gte=since) if since else items
    items = items.filter(taken_at__lte=until) if until else items
    now = until or latest_time(incident)
    totals = with_severity(items).values_list("member__subevent")
    scored = []
    for pk, count, total, highest, last_at in totals.annotate(
        Count("pk"), Sum("weight"), Max("weight"), Max("taken_at")
    ):
        quiet = max(now - last_at, timedelta()) if now and last_at else HALVED_AFTER
        scored.append((total if since else total / (1 + quiet / HALVED_AFTER), pk, count, highest))
    scored.sort(key=lambda row: (-round(row[0], 9), row[1]))

    everything = sum(row[0] for row in scored) or 1.0
    alpha = next(
        (alpha / 100 for alpha in FALLING if scored and scored[0][0] / everything >= alpha / 100), float("inf")
    )
    rows = subevents(incident).in_bulk([row[1] for row in scored[:limit]])
    return [
        Hotspot(
            rows[pk],
            count,
            highest,
            score,
            score / everything,
            Label.RELEVANT if score / everything >= alpha else Label.NOT_RELEVANT,
            rows[pk].is_active(now),
        )
        for score, pk, count, highest in scored[:limit]
        if pk in rows
    ]
