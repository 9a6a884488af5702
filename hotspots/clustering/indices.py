"""Judging one clustering without answers (appendix B), and comparing two (equations 4 to 6)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn import metrics

from hotspots.geometry import Floats


class Quality(NamedTuple):
    dunn: float
    davies_bouldin: float
    silhouette: float


def quality(vectors: Floats, labels: NDArray[np.integer]) -> Quality | None:
    """None where the indices are undefined: one cluster, or one for each row."""
    if not 1 < len(np.unique(labels)) < len(labels):
        return None
    distances = cdist(vectors, vectors)
    return Quality(
        dunn(distances, labels),
        float(metrics.davies_bouldin_score(vectors, labels)),
        float(metrics.silhouette_score(distances, labels, metric="precomputed")),
    )


def dunn(distances: Floats, labels: NDArray[np.integer]) -> float:
    """Equation 11: the narrowest gap between clusters over the widest cluster."""
    together = labels[:, None] == labels
    return float(distances[~together].min() / max(distances[together].max(), 1e-12))


def most_agreed(candidates: Sequence[Quality]) -> int:
    """The one with the best sum of ranks under the three indices; the earliest of equals."""
    return int(stats.rankdata(np.array(candidates).round(9) * [-1, 1, -1], axis=0).sum(axis=1).argmin())


def normalised_mutual_information(first: ArrayLike, second: ArrayLike) -> float:
    """Equation 4."""
    return float(metrics.normalized_mutual_info_score(first, second, average_method="geometric"))


def purity(classes: ArrayLike, clusters: ArrayLike) -> float:
    """Equation 5, averaged over clusters by their sizes."""
    table = metrics.cluster.contingency_matrix(classes, clusters, sparse=True)
    return float(table.max(axis=0).sum() / table.sum())


def entropy(classes: ArrayLike, clusters: ArrayLike) -> float:
    """Equation 6, averaged over clusters by their sizes."""
    table = metrics.cluster.contingency_matrix(classes, clusters, sparse=True).tocoo()
    if table.shape[0] == 1:
        return 0.0
    sizes = np.bincount(table.col, table.data)
    return float(table.data @ np.log(sizes[table.col] / table.data) / sizes.sum() / np.log(table.shape[0]))


def adjusted_rand(first: ArrayLike, second: ArrayLike) -> float:
    """Unlike the paper's three, it gives nothing for chance, nor for splitting finely."""
    return float(metrics.adjusted_rand_score(first, second))


AGREEMENTS = (adjusted_rand, normalised_mutual_information, purity, entropy)


def each_alone(labels: ArrayLike) -> NDArray[np.integer]:
    """An item in no group, marked -1, becomes a group of its own."""
    labels = np.asarray(labels)
    return np.where(labels < 0, -1 - np.arange(len(labels)), labels)
