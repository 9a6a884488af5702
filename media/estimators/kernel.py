"""Kernel ridge regression: a picture is judged by the labelled pictures that it resembles."""

from typing import Self

import numpy as np
from scipy.linalg import solve

from media.estimators.plain import UNFITTED, Array, Plain
from media.estimators.validation import balancing

MOST_LANDMARKS = 1000  # beyond this, cost grows only in proportion to the labels (Nyström's method)
SHARPNESS = 1.5
PENALTY = 0.15
STEPS = 400  # landmarks are stored as whole numbers of 1 / STEPS, which keeps the JSON small


class KernelRidge(Plain):
    landmarks_: Array = UNFITTED  # (m, features)
    coef_: Array = UNFITTED  # (m, classes)

    def fit(self, features: np.ndarray, is_class: np.ndarray, prior: np.ndarray) -> Self:
        """Learns by how much `is_class` differs from `prior`. Both are (n, classes)."""
        importance = balancing(is_class)
        # Drawn so that small classes are the last to be thinned.
        drawn = np.argsort(np.random.default_rng(0).random(len(features)) / importance)[:MOST_LANDMARKS]
        self.landmarks_ = (unit(features[drawn]) * STEPS).round().astype(int)
        root = np.sqrt(importance)[:, None]
        across = root * self._likeness(features)
        normal = across.T @ across + PENALTY * self._likeness(self.landmarks_) + 1e-4 * np.eye(len(drawn))
        self.coef_ = solve(normal, across.T @ (root * (is_class - prior)), assume_a="pos").round(5)
        return self

    def decision_function(self, features: np.ndarray) -> np.ndarray:
        return self._likeness(features) @ self.coef_

    def _likeness(self, features: np.ndarray) -> np.ndarray:
        return np.exp(SHARPNESS * (unit(features) @ unit(self.landmarks_).T - 1))


def unit(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors.astype(np.float32)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
