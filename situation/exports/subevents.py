"""`subevents` has a row for each item, and `hotspots` one for each sub-event."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from core.exports import Export, register
from core.exports.formats import Row
from incidents.models import Incident
from media.selectors import shown_items
from situation.clustering.settings import Method
from situation.options import MethodOptions
from situation.selectors.clusterings import cluster_items
from situation.selectors.hotspots import hotspots
from situation.selectors.subevents import with_subevent

HOTSPOT_COLUMNS = [
    "subevent", "size", "labels", "central", "lat", "lon",
    "subject", "place", "radius", "started_at", "last_at", "active", "severity", "score", "label",
    "time", "first_size", "first_labels", "first_time", "terms", "clusters", "dunn", "davies_bouldin", "silhouette",
]  # fmt: skip


def subevent_rows(incident: Incident, method: Method, **numbers: int | None) -> Iterator[Row]:
    items = shown_items(incident).order_by("id")
    if method == Method.ONLINE:
        number_of = dict(with_subevent(items).values_list("pk", "subevent_id"))
    else:
        number_of = cluster_items(items, method, **numbers).number_of
    for pk, ref, lat, lon in items.values_list("pk", "ref", "lat", "lon"):
        yield {"ref": ref, "subevent": number_of.get(pk), "lat": lat, "lon": lon}


def hotspot_rows(incident: Incident, method: Method, **numbers: int | None) -> Iterator[Row]:
    rows = list(_online_rows(incident) if method == Method.ONLINE else _cluster_rows(incident, method, numbers))
    central = shown_items(incident).filter(pk__in=[pk for row in rows for pk in row["central_ids"]])
    refs = dict(central.values_list("pk", "ref"))
    for row in rows:
        times = ("started_at", "last_at", "time", "first_time")
        yield row | {
            "central": ";".join(refs[pk] for pk in row["central_ids"] if pk in refs),
            **{name: " ".join(row.get(name, ())) for name in ("labels", "first_labels")},
            **{name: row[name].astimezone(incident.zone) for name in times if row.get(name)},
        }


def _online_rows(incident: Incident) -> Iterable[dict[str, Any]]:
    for hotspot in hotspots(incident):
        subevent = hotspot.subevent
        stored = ("size", "labels", "central_ids", "lat", "lon", "started_at", "last_at")
        yield {name: getattr(subevent, name) for name in stored} | {
            "subevent": subevent.pk,
            "subject": subevent.subject and subevent.subject.slug,
            "place": subevent.place and subevent.place.name,
            "radius": subevent.radius and round(subevent.radius),
            "active": "yes" if hotspot.is_active else "",
            "severity": hotspot.severity,
            "score": round(hotspot.score, 3),
            "label": hotspot.label.value,
        }


def _cluster_rows(incident: Incident, method: Method, numbers: dict[str, int | None]) -> Iterable[dict[str, Any]]:
    found = cluster_items(shown_items(incident), method, **numbers)
    chosen = {"terms": found.term_count, "clusters": found.cluster_count, **found.indices}
    return (asdict(cluster) | chosen | {"subevent": cluster.number} for cluster in found.clusters)


register(Export("subevents", ["ref", "subevent", "lat", "lon"], subevent_rows, MethodOptions))
register(Export("hotspots", HOTSPOT_COLUMNS, hotspot_rows, MethodOptions))
