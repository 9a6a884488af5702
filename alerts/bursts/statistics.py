"""The two tests of a count against what the moving average leads one to expect."""

import numpy as np

FEWEST_VOICES = 5
FOR_COMMON_TERMS, FOR_RARE_TERMS, RARE = 4.05, 5.65, 3.0


def deviation(count: np.ndarray, before: np.ndarray, exposure: np.ndarray) -> np.ndarray:
    """Standard deviations by which `count` exceeds the moving average, `before` * `exposure`. `before` is above 0.

    It is the signed root of the likelihood ratio of two Poisson counts. For large counts and a long history that is
    (count - expected) / sqrt(expected), which overstates the surprise of small counts and trusts a short history.
    """
    pooled = (count + before) / (1 + exposure)
    ratio = count * np.log(np.maximum(count, 1e-9) / (pooled * exposure)) + before * np.log(before / pooled)
    return np.sign(count - before * exposure) * np.sqrt(2 * np.maximum(ratio, 0))


def least_deviation(expected: np.ndarray) -> np.ndarray:
    """Rare terms need more, since there are thousands of them and some are always up by chance."""
    rarity = 1 / (1 + (expected / RARE) ** 2)
    return np.sqrt((1 - rarity) * FOR_COMMON_TERMS**2 + rarity * FOR_RARE_TERMS**2)


def sta_lta(sta: np.ndarray, lta: np.ndarray, m: float, b: float) -> np.ndarray:
    """Earle's C = STA / (m LTA + b), with both averages scaled to the short window. Above 1 is an event."""
    return sta / (m * lta + b)
