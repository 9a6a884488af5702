"""The linear model."""

from typing import Self

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

from media.estimators.plain import UNFITTED, Array, Plain
from media.estimators.validation import balancing


class Logistic(Plain):
    """Multinomial logistic regression with balanced classes and an offset, which scikit-learn's lacks."""

    penalty: float
    coef_: Array = UNFITTED  # (features, classes)

    def fit(self, features: np.ndarray | sparse.csr_array, is_class: np.ndarray, offset: np.ndarray | float) -> Self:
        """`is_class` is (n, classes), one true in each row. A class with no rows keeps zero weights."""
        sizes = is_class.sum(axis=0)
        importance = balancing(is_class)
        features, shape = features.astype(np.float32), (features.shape[1], len(sizes))

        def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
            coef = flat.reshape(shape)
            logs = log_softmax(features @ coef.astype(np.float32) + offset, axis=1)
            errors = (importance[:, None] * (np.exp(logs) - is_class) * (sizes > 0)).astype(np.float32)
            value = self.penalty / 2 * (coef**2).sum() - importance @ logs[is_class]
            return value, (features.T @ errors + self.penalty * coef).ravel()

        stop = {"maxiter": 60, "ftol": 1e-5}
        best = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=stop)
        self.coef_ = best.x.reshape(shape).round(4)
        return self

    def decision_function(self, features: np.ndarray | sparse.csr_array) -> np.ndarray:
        return features @ self.coef_
