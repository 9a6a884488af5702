"""Confidence that means what it says: of the items given 0.8, about eight in ten are right."""

from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit

from media.estimators.plain import Plain


class Calibration(Plain):
    """Platt's scaling, pulled towards no change, so that a few labels can't promise certainty."""

    slope_: float = 1.0
    intercept_: float = 0.0

    def fit(self, shares: np.ndarray, is_right: np.ndarray) -> Self:
        odds, sign = _odds(shares), np.where(is_right, 1, -1)

        def loss(line: np.ndarray) -> float:
            return ((line - [1, 0]) ** 2).sum() / 2 - log_expit(sign * (line[0] * odds + line[1])).sum()

        self.slope_, self.intercept_ = minimize(loss, [1, 0], bounds=[(0.05, None), (None, None)]).x.tolist()
        return self

    def transform(self, shares: np.ndarray) -> np.ndarray:
        return expit(self.slope_ * _odds(shares) + self.intercept_)


def calibration_error(confidence: np.ndarray, is_right: np.ndarray) -> float:
    """The mean gap between confidence and accuracy, over ten bands of confidence."""
    bands = np.minimum(confidence * 10, 9).astype(int)
    return float(np.abs(np.bincount(bands, weights=confidence - is_right)).sum() / len(bands))


def _odds(shares: np.ndarray) -> np.ndarray:
    return logit(np.clip(shares, 1e-4, 1 - 1e-4))
