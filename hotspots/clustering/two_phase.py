"""The second phase of 2PhaseGeo and 2PhaseGeoTime: the remaining items go to the first phase's clusters."""

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

from hotspots.clustering.ward import centroids
from hotspots.geometry import Floats

NONE = -1
LEAST_DEVIATION = 600.0  # seconds; a cluster of one item has no variance


def assign(labels: NDArray[np.integer], vectors: Floats, times: Floats | None = None) -> NDArray[np.integer]:
    """Fill in the labels that are NONE, by cosine distance and, given `times`, a Gaussian of time.

    Centroids stay as the first phase left them. An item with no term or time in common with any stays in none.
    """
    placed, rest = labels != NONE, np.flatnonzero(labels == NONE)
    if not placed.any() or not len(rest):
        return labels
    clusters = np.unique(labels[placed])
    # Minimising the sum of the two distances is maximising the sum of the two similarities.
    similarity = np.zeros((len(rest), len(clusters)))
    if vectors.shape[1]:
        similarity += vectors[rest] @ normalize(centroids(vectors[placed], labels[placed])).T
    if times is not None:
        for column, cluster in enumerate(clusters):
            similarity[:, column] += np.nan_to_num(time_membership(times[rest], times[labels == cluster]))
    filled = labels.copy()
    filled[rest] = np.where(similarity.max(axis=1) > 1e-3, clusters[similarity.argmax(axis=1)], NONE)
    return filled


def time_membership(times: Floats, cluster_times: Floats) -> Floats:
    deviation = max(float(cluster_times.std()), LEAST_DEVIATION)
    return np.exp(-(((times - cluster_times.mean()) / deviation) ** 2) / 2)
