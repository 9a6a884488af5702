"""The two tests of a count against what the moving average leads one to expect."""

import numpy as np
from numpy.typing import ArrayLike

FEWEST_VOICES = 5


def deviation(count: ArrayLike, expected: ArrayLike) -> np.ndarray:
    """Standard deviations above the moving average, as the signed root of the Poisson likelihood ratio.

    For large counts it is (count - expected) / sqrt(expected), which overstates the surprise of small ones.
    """
    count, expected = np.asarray(count, dtype=float), np.asarray(expected, dtype=float)
    ratio = count * np.log(np.maximum(count, 1e-9) / expected) - (count - expected)
    return np.sign(count - expected) * np.sqrt(2 * np.maximum(ratio, 0))


def sta_lta(sta: ArrayLike, lta: ArrayLike, m: float, b: float) -> np.ndarray:
    """Earle's C = STA / (m LTA + b), with both averages scaled to the short window. Above 1 is an event."""
    return np.asarray(sta) / (m * np.asarray(lta) + b)
