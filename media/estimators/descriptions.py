"""Classifying with no labels: how well each class's descriptions fit a picture."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logsumexp

# From cosine to logit. SigLIP's own 117 is overconfident here, and lets one description outvote several.
SCALE = 70.0
USUAL_DESCRIPTIONS = 5  # a class with fewer counts them more, so that a new subject is not outvoted either
UNDESCRIBED = -100.0


def description_logits(pictures: np.ndarray, descriptions: Sequence[np.ndarray]) -> np.ndarray:
    """(n, classes), from each class's (descriptions, 768). A class is shown if any one of its descriptions is."""
    logits = np.full((len(pictures), len(descriptions)), UNDESCRIBED)
    for column, vectors in enumerate(descriptions):
        if len(vectors):
            repeats = max(USUAL_DESCRIPTIONS / len(vectors), 1)
            logits[:, column] = logsumexp(SCALE * pictures @ vectors.T, axis=1) + np.log(repeats)
    return logits
