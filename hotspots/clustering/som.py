"""A self-organising map with the paper's settings: rectangular, Gaussian neighbourhood, linear start, batch mode."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise_distances_argmin

from hotspots.geometry import Floats

EPOCHS = 30
LAST_RADIUS = 0.2
TRAINING_SAMPLE = 10_000


def sample_rows(count: int, most: int) -> NDArray[np.intp]:
    """The same rows on every run, in order."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


class SelfOrganisingMap:
    """Learns `weights_` (units, d) and `labels_`, each row's best matching unit."""

    def __init__(self, units: int) -> None:
        self.units = units

    def fit(self, vectors: Floats) -> Self:
        training = vectors[sample_rows(len(vectors), TRAINING_SAMPLE)]
        columns = int(np.ceil(np.sqrt(self.units)))
        self.lattice_ = np.column_stack(np.divmod(np.arange(self.units), columns))[:, ::-1]
        self.weights_ = _linear_start(training, self.lattice_)
        apart = cdist(self.lattice_, self.lattice_, "sqeuclidean")
        for radius in np.geomspace(columns / 2, LAST_RADIUS, EPOCHS):
            # Equation 8 in batch form: each unit moves to the mean of the rows, weighted by their units' nearness.
            matched = np.eye(self.units)[cdist(training, self.weights_, "sqeuclidean").argmin(axis=1)]
            nearness = np.exp(-apart / (2 * radius**2))
            pull = nearness @ matched.sum(axis=0)
            self.weights_[pull > 0] = (nearness @ (matched.T @ training))[pull > 0] / pull[pull > 0, None]
        self.labels_ = self.predict(vectors)
        return self

    def predict(self, vectors: Floats) -> NDArray[np.intp]:
        """Equation 7."""
        return pairwise_distances_argmin(vectors, self.weights_)


def _linear_start(vectors: Floats, lattice: NDArray[np.integer]) -> Floats:
    """The lattice spread over the plane of the first two principal components."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(vectors))
    plane = (axes * np.sqrt(np.maximum(variances, 0))).T[::-1][:2]
    spread = 2 * (lattice - lattice.mean(axis=0)) / np.maximum(lattice.max(axis=0), 1)
    return vectors.mean(axis=0) + spread[:, : len(plane)] @ plane
