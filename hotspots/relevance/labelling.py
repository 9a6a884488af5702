"""Figure 3: the integrity check, the statistical check, k-medoids and the falling thresholds."""

from collections.abc import Callable, Iterator
from typing import Any, Self

import kmedoids
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from hotspots.geometry import Floats, unwrapped
from hotspots.relevance.settings import Index, Label, Outcome, Settings, Weight

CLUSTER_COUNTS = (2, 3, 4, 5)
MEDOID_SAMPLE = 2000


class RelevanceLabeller:
    """Learns `labels_`, `outcome_`, the `alpha_` that succeeded, `groups_` and `order_`.

    `groups_` numbers the relevant sets from 1, most severe first, and is 0 for other events.
    `order_` lists every event: those sets, then the events that are not relevant, then the wrong ones.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def fit(self, events: Floats, severities: ArrayLike) -> Self:
        """`events` (n, 3) holds latitude, longitude and seconds, with NaN for what is unknown."""
        valid, severities = is_intact(events), np.asarray(severities, dtype=float)
        self.outcome_, self.groups_ = Outcome.UNSUCCESSFUL, np.zeros(len(events), dtype=int)
        self.alpha_: float | None = None
        if valid.any():
            # Sorted, so that the result does not depend on the order of arrival.
            rows = np.flatnonzero(valid)[np.lexsort(events[valid].T)]
            found = self._relevant_sets(events[rows], severities[rows])
            for number, members in enumerate(sorted(found, key=lambda members: -severities[rows[members]].sum()), 1):
                self.groups_[rows[members]] = number
        standing = np.select([self.groups_ > 0, valid], [0, 1], 2)
        self.labels_ = [(Label.RELEVANT, Label.NOT_RELEVANT, Label.WRONG)[rank] for rank in standing]
        self.order_ = np.lexsort([-events[:, 2], -severities, self.groups_, standing])
        return self

    def _relevant_sets(self, events: Floats, severities: Floats) -> list[NDArray[np.bool_]]:
        tolerance = self.settings.tolerance
        features = np.column_stack([events[:, 0], unwrapped(events[:, 1]), events[:, 2] - events[0, 2]])
        features /= [tolerance.lat, tolerance.lon, tolerance.time.total_seconds()]
        by_severity = self.settings.weight == Weight.SEVERITY and severities.any()
        weights = severities if by_severity else np.ones(len(events))

        def share(members: NDArray[np.bool_]) -> float:
            close = is_close(features[members], self.settings.index)
            return round(100 * weights[members][close].sum() / weights.sum(), 9)

        overall, partitions = share(np.ones(len(events), dtype=bool)), None
        for alpha in self.settings.alphas:
            if overall >= alpha:
                self.outcome_, self.alpha_ = Outcome.STATISTICAL, alpha
                return [is_close(features, self.settings.index)]
            partitions = partitions or [[(c, share(c)) for c in clusters] for clusters in _partitions(features)]
            # The first k at which a cluster passes can still lump others together, so take the k that passes most.
            passing = ([cluster for cluster in clusters if cluster[1] >= alpha] for clusters in partitions)
            if best := max(passing, key=lambda passed: round(sum(percent for _, percent in passed), 6), default=[]):
                self.outcome_, self.alpha_ = Outcome.CLUSTERING, alpha
                return [members for members, _ in best]
        return []


def is_intact(events: Floats) -> NDArray[np.bool_]:
    """The integrity check."""
    return (np.abs(events[:, 0]) <= 90) & (np.abs(events[:, 1]) <= 180) & np.isfinite(events[:, 2])


def is_close(features: Floats, index: Index) -> NDArray[np.bool_]:
    """The statistical check, on features divided by their tolerances."""
    middles: dict[Index, Callable[[Floats], Any]] = {Index.MEAN: np.mean, Index.MEDIAN: np.median, Index.MODE: mode}
    reference = [middles[index](feature) for feature in features.T]
    return (np.round(np.abs(features - reference), 9) < 1).all(axis=1)


def mode(values: Floats) -> float:
    """The middle of the fullest window one tolerance wide, since measured values rarely repeat exactly."""
    ordered = np.sort(values)
    ends = np.searchsorted(ordered, ordered + 1)
    start = (ends - np.arange(len(ordered))).argmax()
    return float(np.median(ordered[start : ends[start]]))


def _partitions(features: Floats) -> Iterator[list[NDArray[np.bool_]]]:
    """The k-medoids clusters for each k. The medoids are chosen on a sample, as their search is quadratic."""
    size = min(len(features), MEDOID_SAMPLE)
    sample = features[np.sort(np.random.default_rng(0).choice(len(features), size, replace=False))]
    distances = cdist(sample, sample)
    for count in CLUSTER_COUNTS:
        if count <= len(np.unique(sample, axis=0)):
            medoids = kmedoids.fastpam1(distances, count, init="build").medoids
            nearest = cdist(features, sample[medoids]).argmin(axis=1)
            yield [nearest == cluster for cluster in np.unique(nearest)]
