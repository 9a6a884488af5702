"""What the map draws in one view, as plain data."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.urls import reverse

from console.selectors.photos import gallery
from incidents.models import Incident
from media.addresses import rendition_url
from media.selectors import ItemFilter, filter_items, map_clusters, shown_items
from media.selectors.maps import Box
from situation.relevance.settings import Label
from situation.selectors.hotspots import hotspots

MOST_IN_A_PERIOD = 5000  # running totals serve the whole time, but a period's items are read one by one
MOST_SUBEVENTS = 60
TOWNS = 60
WORLD = (-180, -60, 180, 75)


def first_view(incident: Incident) -> Box:
    """Around most of the latest items, so that one stray position doesn't shrink the rest. Else the area."""
    from vocabulary.gazetteer.geometry import Box as Bounds
    from vocabulary.places import area_box

    positions = list(gallery(incident).exclude(lat=None).order_by("-id").values_list("lat", "lon")[:1000])
    area = area_box(incident)
    near = [position for position in positions if area is None or area.widened(200).holds(*position)] or positions
    return Bounds.around(*zip(*near, strict=True)).widened(2) if near else area or WORLD


def map_view(incident: Incident, box: Box, since: datetime | None, until: datetime | None) -> dict[str, Any]:
    from vocabulary.places import towns_in_box

    cut_at = _cut_at(incident, since, until)
    found = map_clusters(incident, box, ItemFilter(since=cut_at or since, until=until))
    alone = shown_items(incident).in_bulk([cluster.item_id for cluster in found.clusters])
    return {
        "clusters": [
            asdict(cluster) | {"thumbnail": cluster.item_id in alone and rendition_url(alone[cluster.item_id])}
            for cluster in found.clusters
        ],
        "unplaced": found.unplaced,
        "cut_at": cut_at,
        "towns": [{"name": town.name, "lat": town.lat, "lon": town.lon} for town in towns_in_box(box, TOWNS)],
        "subevents": _subevents(incident, since, until),
    }


def _cut_at(incident: Incident, since: datetime | None, until: datetime | None) -> datetime | None:
    """The time from which a period holds as many items as are drawn, if it holds more."""
    if not (since or until):
        return None
    items = filter_items(gallery(incident), ItemFilter(since=since, until=until))
    return items.order_by("-taken_at").values_list("taken_at", flat=True)[MOST_IN_A_PERIOD:].first()


def _subevents(incident: Incident, since: datetime | None, until: datetime | None) -> list[dict[str, Any]]:
    spots = hotspots(incident, since=since, until=until, limit=MOST_SUBEVENTS)
    central = shown_items(incident).in_bulk([pk for spot in spots for pk in spot.subevent.central_ids])
    described = []
    for spot in spots:
        subevent = spot.subevent
        pictures = filter(None, (rendition_url(central[pk]) for pk in subevent.central_ids if pk in central))
        described.append(
            {name: getattr(subevent, name) for name in ("id", "lat", "lon", "radius", "labels", "started_at")}
            | {
                "name": str(subevent),
                "last_at": min(subevent.last_at, until) if until and subevent.last_at else subevent.last_at,
                "items": spot.items,
                "share": spot.share,
                "is_relevant": spot.label == Label.RELEVANT,
                "thumbnail": next(pictures, None),
                "url": f"{reverse('console:photos', args=[incident.slug])}?subevent={subevent.pk}",
            }
        )
    return described
