"""Pohl's methods on any set of items, computed when asked for."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db.models import QuerySet

from hotspots.clustering.settings import Method
from hotspots.selectors.subevents import with_subevent
from media.models import Item


@dataclass(frozen=True)
class ItemCluster:
    """Numbered from 1, largest first. The `first_` values are those before the second phase."""

    number: int
    size: int
    first_size: int
    labels: list[str]
    first_labels: list[str]
    lat: float | None
    lon: float | None
    time: datetime | None
    first_time: datetime | None
    central_ids: list[int]
    item_ids: list[int]  # near-duplicates too


@dataclass(frozen=True)
class Clustering:
    clusters: list[ItemCluster]
    term_count: int
    cluster_count: int  # as chosen; a map's units can stay empty
    indices: dict[str, float]  # dunn, davies_bouldin and silhouette, unless there is one cluster


def cluster_items(
    items: QuerySet[Item], method: Method, *, clusters: int | None = None, terms: int | None = None
) -> Clustering:
    """`method` is any but ONLINE. The indices choose the numbers of clusters and terms that are not given."""
    from hotspots.clustering.methods import PohlClustering
    from hotspots.selectors.item_sets import as_events
    from language.wordnet import synonym_key

    events = as_events(items, "caption")
    fitted = PohlClustering(method, synonym_key, clusters, terms).fit(events.values, *events.coordinates.T)
    item_ids = defaultdict(list)
    for pk, row in events.row_of.items():
        item_ids[fitted.labels_[row] + 1].append(pk)
    found = [
        ItemCluster(
            number,
            len(cluster.rows),
            cluster.first_size,
            cluster.labels,
            cluster.first_labels,
            cluster.position[0] if cluster.position else None,
            cluster.position[1] if cluster.position else None,
            _time(cluster.time),
            _time(cluster.first_time),
            [events.ids[row] for row in cluster.central_rows],
            sorted(item_ids[number]),
        )
        for number, cluster in enumerate(fitted.clusters_, 1)
    ]
    indices = fitted.quality_._asdict() if fitted.quality_ else {}
    return Clustering(found, fitted.term_count_, fitted.cluster_count_, indices)


def subevent_numbers(items: QuerySet[Item], method: Method, **numbers: int | None) -> dict[int, int]:
    """By any of the five methods, the sub-event of each item that is in one."""
    if method == Method.ONLINE:
        rows: QuerySet[Any] = with_subevent(items)
        return {pk: number for pk, number in rows.values_list("pk", "subevent_id") if number}
    return {
        pk: cluster.number for cluster in cluster_items(items, method, **numbers).clusters for pk in cluster.item_ids
    }


def _time(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)
