"""A stretch of an incident's time, and which time of an item or a report puts it there."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import Q
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from core import limits
from core.errors import Refused
from incidents.models import Incident

SHIFT_HOURS = 12
MOST_HOURS = 24 * 366 * 10


def item_time(path: str = "") -> Coalesce:
    """Its own time or, if it has none, when it was received. `path` leads to the item, as "item__" does."""
    return Coalesce(f"{path}taken_at", f"{path}received_at")


def report_time(path: str = "") -> Least:
    """Likewise, but never after its receipt: a report that gives only its day would be dated tonight."""
    return Least(f"{path}issued_at", f"{path}received_at")


@dataclass(frozen=True)
class Period:
    since: datetime
    until: datetime

    def holds(self, name: str) -> Q:
        return Q(**{f"{name}__gte": self.since, f"{name}__lte": self.until})


def period_of(
    incident: Incident, since: datetime | None = None, until: datetime | None = None, hours: float | None = None
) -> Period:
    """By default the 12 hours up to now. A time with no offset is the incident's local time."""
    if hours is not None and not 0 < hours <= MOST_HOURS:
        raise Refused(f"the hours must be above 0 and at most {MOST_HOURS}", field="hours")
    if since and until and hours:
        raise Refused("give at most two of since, until and hours", field="hours")
    since, until = _instant(incident, since, "since"), _instant(incident, until, "until")
    length = timedelta(hours=hours or SHIFT_HOURS)
    until = until or (since + length if since and hours else timezone.now())
    since = since or until - length
    if since >= until:
        raise Refused("the period must begin before it ends", field="since")
    return Period(since, until)


def _instant(incident: Incident, time: datetime | None, field: str) -> datetime | None:
    """In UTC, where twelve hours are twelve hours on the night that the clocks change too."""
    if time and time.year not in limits.YEARS:
        raise Refused(f"the year {time.year} can't be right", field=field)
    return time and incident.zoned(time).astimezone(UTC)
