"""The items that best stand for a sub-event."""

import numpy as np

from hotspots.clustering.settings import CENTRAL
from hotspots.online.content import likeness
from hotspots.online.observations import Observations


def most_central(items: Observations) -> list[int]:
    """The rows nearest the middle in place, time and content. Those of which most is known come first."""
    best_known = items.layers == items.layers.min()
    remoteness = 1 - np.nan_to_num(likeness(items.content, items.content.total())[:, 0])
    for values in (items.points, items.times[:, None]):
        distances = np.linalg.norm(values - np.median(values[best_known], axis=0), axis=1)
        remoteness += best_known * distances / (4 * max(distances[best_known].mean(), 1.0))
    return np.lexsort([remoteness, items.layers])[:CENTRAL].tolist()
