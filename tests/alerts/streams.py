"""Items that arrive with their analysis done, for testing what follows from them."""

from datetime import UTC, datetime, timedelta

from core.jobs import announce, enqueue
from media.events import ITEMS_CHANGED
from media.models import Item, Source
from places.models import Place
from subjects.models import Subject

START = datetime(2025, 9, 10, tzinfo=UTC)


def at(hour):
    return START + timedelta(hours=hour)


def town(name):
    lat = {"Alton": 27.0, "Bexley": 27.3, "Corby": 27.6}[name]
    return Place.objects.get_or_create(name=name, kind="town", lat=lat, lon=-81)[0]


def items(hours, caption="", *, where=None, subject=None, **fields):
    """One for each of the hours. Unless an author is given, each has its own."""
    if where:
        place = town(where)
        fields |= {
            "place": place,
            "place_ids": [place.pk],
            "lat": place.lat,
            "lon": -81,
            "position_source": Source.FILE,
        }
    if subject:
        found = Subject.objects.get(slug=subject)
        fields |= {"subject": found, "subject_ids": [found.pk]}
    refs = [f"{caption[:8]}-{where}-{subject}-{hour:.4f}" for hour in hours]
    return [
        Item(ref=ref, caption=caption, taken_at=at(hour), status="ready", **{"kind": "message", "author": ref} | fields)
        for ref, hour in zip(refs, hours, strict=True)
    ]


def spread(start, stop, count):
    return [start + (stop - start) * step / count for step in range(count)]


def arrive(incident, rows, only=None):
    """`only` names the one stage to run, where the others would just take time."""
    for row in rows:
        row.pk, row.incident = None, incident
    ids = [row.pk for row in Item.objects.bulk_create(rows)]
    if only:
        enqueue(only, incident.pk, ids)
    else:
        announce(ITEMS_CHANGED, incident.pk, ids)
    return rows
