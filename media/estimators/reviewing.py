"""Which pictures a person's label would teach the most."""

import numpy as np

SAME_SCENE = 0.95  # the cosine at which a picture adds nothing to one already chosen
OTHER_SCENE = 0.75  # and that below which it loses nothing


def most_informative(confidence: np.ndarray, pictures: np.ndarray) -> list[int]:
    """All rows in order: the least sure first, each put back by its likeness to one that comes before it."""
    doubt, novelty = 1.001 - confidence, np.ones(len(confidence))
    newness = np.clip((SAME_SCENE - pictures @ pictures.T) / (SAME_SCENE - OTHER_SCENE), 0.01, 1)
    order = []
    for _ in confidence:
        order.append(row := int((doubt * novelty).argmax()))
        doubt[row], novelty = -np.inf, np.minimum(novelty, newness[row])
    return order
