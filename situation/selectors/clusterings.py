"""Pohl's methods on any set of items, computed when asked for."""

from dataclasses import dataclass
from datetime import UTC, datetime

from django.db.models import QuerySet

from media.models import Item
from situation.clustering.settings import Method
from situation.selectors.item_sets import as_events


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


@dataclass(frozen=True)
class Clustering:
    clusters: list[ItemCluster]
    number_of: dict[int, int]  # by item id, for the items that are in a cluster
    term_count: int
    cluster_count: int  # as chosen; a map's units can stay empty
    indices: dict[str, float]  # dunn, davies_bouldin and silhouette, unless there is one cluster


def cluster_items(
    items: QuerySet[Item], method: Method, *, clusters: int | None = None, terms: int | None = None
) -> Clustering:
    """`method` is any but ONLINE. The indices choose the numbers of clusters and terms that are not given."""
    from situation.clustering.methods import PohlClustering
    from vocabulary.wordnet import synonym_key

    events = as_events(items, "caption")
    fitted = PohlClustering(method, synonym_key, clusters, terms).fit(events.values, *events.coordinates.T)
    found = [
        ItemCluster(
            number,
            len(cluster.rows),
            cluster.first_size,
            cluster.labels,
            cluster.first_labels,
            *(cluster.position or (None, None)),
            _time(cluster.time),
            _time(cluster.first_time),
            [events.ids[row] for row in cluster.central_rows],
        )
        for number, cluster in enumerate(fitted.clusters_, 1)
    ]
    number_of = {pk: int(fitted.labels_[row]) + 1 for pk, row in events.row_of.items() if fitted.labels_[row] >= 0}
    indices = fitted.quality_._asdict() if fitted.quality_ else {}
    return Clustering(found, number_of, fitted.term_count_, fitted.cluster_count_, indices)


def _time(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)
