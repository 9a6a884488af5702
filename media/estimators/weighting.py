"""The paper's dynamic weighting (equation 4): weights under which pictures and captions agree on what is alike."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls

ROUNDS = 20
LEAST_ITEMS = 3


def pair_kernel(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """K[k, l], the sum over all pairs i != j of a[i, k] a[j, k] b[i, l] b[j, l], in time linear in the items."""
    return (a.T @ b) ** 2 - (a**2).T @ b**2


def half_step(own: np.ndarray, across: np.ndarray, other_weights: np.ndarray) -> np.ndarray:
    """The w >= 0 that minimises w' own w - 2 w' across other_weights: equation 4 with one side held fixed."""
    upper = cholesky(own + (1e-9 * np.trace(own) + 1e-12) * np.eye(len(own)))
    return nnls(upper, solve_triangular(upper, across @ other_weights, trans="T"), maxiter=50 * len(own))[0]


def fusion_weights(visual: np.ndarray, text: np.ndarray) -> np.ndarray:
    """A weight for each column of captioned items' features, visual ones first, with mean 1 in each modality."""
    weights = np.ones(visual.shape[1] + text.shape[1])
    if len(visual) < LEAST_ITEMS:
        return weights
    (visual, visual_varies), (text, text_varies) = _standardised(visual), _standardised(text)
    if not (visual_varies.any() and text_varies.any()):
        return weights
    of_visual, across, of_text = pair_kernel(visual, visual), pair_kernel(visual, text), pair_kernel(text, text)
    beta = np.ones(text.shape[1])
    for _ in range(ROUNDS):
        # Left alone, the alternation shrinks both towards zero.
        alpha = _mean_one(half_step(of_visual, across, beta))
        beta = _mean_one(half_step(of_text, across.T, alpha))
    shares = [_mean_one(w * np.sqrt(np.diag(kernel))) for w, kernel in ((alpha, of_visual), (beta, of_text))]
    weights[np.concatenate([visual_varies, text_varies])] = np.concatenate(shares)
    return weights


def _standardised(features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    varies = features.std(axis=0) > 1e-9
    kept = features[:, varies]
    return (kept - kept.mean(axis=0)) / kept.std(axis=0), varies


def _mean_one(weights: np.ndarray) -> np.ndarray:
    return weights / weights.mean() if weights.any() else np.ones(len(weights))
