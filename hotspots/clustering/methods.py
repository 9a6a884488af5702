"""The four methods from end to end: choose the settings, cluster, assign the rest, and describe each cluster."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from hotspots.clustering.indices import Quality, most_agreed, quality
from hotspots.clustering.settings import CENTRAL, Method
from hotspots.clustering.som import SelfOrganisingMap, sample_rows
from hotspots.clustering.terms import Terms
from hotspots.clustering.two_phase import NONE, assign
from hotspots.clustering.ward import Ward
from hotspots.clustering.words import Key
from hotspots.geometry import Floats, median_position, to_points

TERM_COUNTS = (20, 30, 40, 50)
CLUSTER_COUNTS = (2, 3, 4, 5, 6, 8, 9, 12, 16, 20, 25, 30, 36, 42, 49, 56)
INDEX_SAMPLE = 1000


@dataclass(frozen=True)
class Cluster:
    """Rows are those of the items given. Times are medians in seconds; "first" is before the second phase."""

    rows: NDArray[np.intp]
    first_size: int
    first_labels: list[str]
    labels: list[str]
    position: tuple[float, float] | None
    first_time: float | None
    time: float | None
    central_rows: list[int]


class PohlClustering:
    """Learns `labels_` (-1 for none), `clusters_` (largest first), `term_count_`, `cluster_count_` and `quality_`.

    `key` gives a word's term. The indices choose `clusters` and `terms` where they are None.
    """

    def __init__(self, method: Method, key: Key, clusters: int | None = None, terms: int | None = None) -> None:
        self.method, self.key, self.clusters, self.terms = method, key, clusters, terms

    def fit(self, captions: Sequence[str], lat: Floats, lon: Floats, times: Floats) -> Self:
        """Unknown positions and times are NaN."""
        self._terms, self._lat, self._lon, self._times = Terms(captions, self.key), lat, lon, times
        self._choose_settings()
        vectors = self._terms.vectors(self.term_count_)
        rows, features = self._features(vectors)
        first = np.full(len(captions), NONE)
        if len(rows):
            first[rows] = self._cluster(features, self.cluster_count_)
        final = self._second_phase(first, vectors, times)

        members = sorted((np.flatnonzero(final == c) for c in np.unique(first[rows])), key=lambda m: (-len(m), m[0]))
        self.labels_ = np.full(len(captions), NONE)
        self.clusters_ = []
        for number, in_cluster in enumerate(members):
            self.labels_[in_cluster] = number
            core = first[rows] == final[in_cluster[0]]
            self.clusters_.append(self._describe(in_cluster, rows[core], features[core]))
        return self

    @property
    def _reads_text_only(self) -> bool:
        return self.method in (Method.SOM, Method.AGGLOMERATIVE)

    def _features(self, vectors: Floats) -> tuple[NDArray[np.intp], Floats]:
        """The rows that the first phase can use, and their vectors."""
        if self._reads_text_only:
            rows = np.flatnonzero(vectors.any(axis=1))
            return rows, vectors[rows]
        parts = [to_points(self._lat, self._lon), *([self._times[:, None]] if self.method == Method.GEO_TIME else [])]
        rows = np.flatnonzero(np.isfinite(np.hstack(parts)).all(axis=1))
        return rows, np.hstack([_standardised(part[rows]) for part in parts])

    def _cluster(self, features: Floats, count: int) -> NDArray[np.intp]:
        return (Ward if self.method == Method.AGGLOMERATIVE else SelfOrganisingMap)(count).fit(features).labels_

    def _second_phase(self, first: NDArray[np.integer], vectors: Floats, times: Floats) -> NDArray[np.integer]:
        if self._reads_text_only:
            return first
        return assign(first, vectors, times if self.method == Method.GEO_TIME else None)

    def _choose_settings(self) -> None:
        """Try each setting on a sample. In the two-phase methods, terms matter only to the second phase."""
        term_counts = [self.terms] if self.terms else sorted({min(n, len(self._terms.names)) for n in TERM_COUNTS})
        self.term_count_, self.cluster_count_ = term_counts[-1], self.clusters or 1
        self.quality_: Quality | None = None
        tried = {}
        for terms in term_counts if self._reads_text_only else term_counts[-1:]:
            _, features = self._features(self._terms.vectors(terms))
            sample = features[sample_rows(len(features), INDEX_SAMPLE)]
            # The indices all favour clusters of one item, so a cluster must average at least three.
            for count in [self.clusters] if self.clusters else [n for n in CLUSTER_COUNTS if n <= len(sample) / 3]:
                if len(sample) and (judged := quality(sample, self._cluster(sample, count))):
                    tried[terms, count] = judged
        if tried:
            self.term_count_, self.cluster_count_ = list(tried)[most_agreed(list(tried.values()))]
            self.quality_ = tried[self.term_count_, self.cluster_count_]
            if not self._reads_text_only:
                self._choose_second_phase_terms(term_counts)

    def _choose_second_phase_terms(self, term_counts: list[int]) -> None:
        rows, features = self._features(np.empty(0))
        first = np.full(len(self._times), NONE)
        first[rows] = self._cluster(features, self.cluster_count_)
        tried = {}
        for terms in term_counts if len(rows) < len(first) else []:
            vectors = self._terms.vectors(terms)
            final = self._second_phase(first, vectors, self._times)
            usable = np.flatnonzero((final != NONE) & vectors.any(axis=1))
            sample = usable[sample_rows(len(usable), INDEX_SAMPLE)]
            if judged := quality(vectors[sample], final[sample]):
                tried[terms] = judged
        if tried:
            self.term_count_ = list(tried)[most_agreed(list(tried.values()))]

    def _describe(self, rows: NDArray[np.intp], core: NDArray[np.intp], features: Floats) -> Cluster:
        located = core[np.isfinite(self._lat[core])]
        by_distance = core[np.argsort(np.linalg.norm(features - features.mean(axis=0), axis=1), kind="stable")]
        return Cluster(
            rows=rows,
            first_size=len(core),
            first_labels=self._terms.labels(core),
            labels=self._terms.labels(rows),
            position=median_position(self._lat[located], self._lon[located]) if len(located) else None,
            first_time=_median(self._times[core]),
            time=_median(self._times[rows]),
            central_rows=np.r_[by_distance, np.setdiff1d(rows, core)][:CENTRAL].tolist(),
        )


def _standardised(columns: Floats) -> Floats:
    """Centred, with a total variance of 1, so that place and time weigh the same and the map keeps its shape."""
    if not len(columns):
        return columns
    centred = columns - columns.mean(axis=0)
    return centred / max(np.sqrt(centred.var(axis=0).sum()), 1.0)


def _median(values: Floats) -> float | None:
    known = values[np.isfinite(values)]
    return float(np.median(known)) if len(known) else None
