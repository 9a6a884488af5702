"""Classifying with no labels: how well each class's descriptions fit a picture."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logsumexp, softmax

from media.learning.examples import Examples, Tree

SIGLIP_SCALE = 117.33  # the model's own factor from cosine to logit
UNDESCRIBED = -100.0


def description_logits(pictures: np.ndarray, descriptions: Sequence[np.ndarray]) -> np.ndarray:
    """(n, classes), from each class's (descriptions, 768). A class is shown if any one of its descriptions is."""
    logits = np.full((len(pictures), len(descriptions)), UNDESCRIBED)
    for column, vectors in enumerate(descriptions):
        if len(vectors):
            logits[:, column] = logsumexp(SIGLIP_SCALE * pictures @ vectors.T, axis=1)
    return logits


def description_shares(examples: Examples, tree: Tree) -> np.ndarray:
    return softmax(np.where(tree.may_be_main, examples.described, -np.inf), axis=1)
