"""Agglomerative clustering with Ward's linkage."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, ward
from sklearn.metrics import pairwise_distances_argmin

from hotspots.clustering.som import sample_rows
from hotspots.geometry import Floats

TREE_SAMPLE = 4000


def centroids(vectors: Floats, labels: NDArray[np.integer]) -> Floats:
    """The mean of each cluster, in the order of their labels."""
    return np.array([vectors[labels == label].mean(axis=0) for label in np.unique(labels)])


class Ward:
    """The tree is quadratic, so it is grown on a sample, and the other rows go to the nearest centroid."""

    def __init__(self, clusters: int) -> None:
        self.clusters = clusters

    def fit(self, vectors: Floats) -> Self:
        rows = sample_rows(len(vectors), TREE_SAMPLE)
        sampled = fcluster(ward(vectors[rows]), self.clusters, "maxclust") - 1 if len(rows) > 1 else np.zeros(1, int)
        self.labels_ = pairwise_distances_argmin(vectors, centroids(vectors[rows], sampled))
        self.labels_[rows] = sampled
        return self
