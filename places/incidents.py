"""Setting up an incident, which needs the gazetteer to check its area and find its time zone."""

from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from core.locks import lock
from incidents.models import Incident
from incidents.services import save_incident


def set_up_incident(
    incident: Incident, user: User | None, *, area: str | None = None, timezone: str | None = None, **values: Any
) -> Incident:
    """Save an incident with its area as people type it. A zone that nobody chose follows the area."""
    from places.areas import default_timezone, parse_area

    if area is not None:
        values["area"] = parse_area(area)
        if not timezone and incident.timezone == default_timezone(incident.area):
            timezone = default_timezone(values["area"])
    if timezone:
        values["timezone"] = timezone
    return save_incident(incident, user, **values)


@transaction.atomic
def open_incident(
    slug: str, *, area: str | None = None, timezone: str | None = None, started: datetime | None = None
) -> Incident:
    """The incident called `slug`, created if new, with whichever settings are given. `started` may be local time."""
    lock("opening an incident")
    incident = Incident.objects.filter(slug=slug).first() or Incident(slug=slug, name=slug)
    set_up_incident(incident, None, area=area, timezone=timezone)
    if started:
        save_incident(incident, None, started_at=incident.zoned(started))
    return incident
