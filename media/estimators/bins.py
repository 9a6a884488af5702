"""Discretisation: the cut points that turn a number into one of a few bins, as MCA needs."""

import numpy as np
from scipy.special import entr


def mdl_cuts(values: np.ndarray, positive: np.ndarray) -> np.ndarray:
    """Fayyad and Irani's cuts, made while each pays for its own description. A feature of pure noise gets none."""
    order = np.argsort(values)
    values, positives_before = values[order], np.concatenate([[0], np.cumsum(positive[order])])
    steps = np.flatnonzero(np.diff(values) > 0) + 1
    cuts, spans = [], [(0, len(values))]
    while spans:
        start, end = spans.pop()
        inside = steps[np.searchsorted(steps, start, "right") : np.searchsorted(steps, end)]
        left = positives_before[inside] - positives_before[start]
        best = _paying_split(inside - start, left, end - start, positives_before[end] - positives_before[start])
        if best is not None:
            at = inside[best]
            cuts.append((values[at - 1] + values[at]) / 2)
            spans += [(start, at), (at, end)]
    return np.sort(cuts)


def quartile_cuts(values: np.ndarray) -> np.ndarray:
    """For labels too few to pay for any cut."""
    if not len(values):
        return np.empty(0)
    cuts = np.unique(np.quantile(values, [0.25, 0.5, 0.75]))
    return cuts[cuts < values.max()]


def bins_of(values: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """A value on a cut belongs to the bin below."""
    return np.searchsorted(cuts, values)


def _paying_split(left_sizes: np.ndarray, left_positives: np.ndarray, size: int, positives: int) -> int | None:
    if not len(left_sizes) or positives in (0, size):
        return None
    left = _entropy(left_positives / left_sizes)
    right = _entropy((positives - left_positives) / (size - left_sizes))
    remaining = (left_sizes * left + (size - left_sizes) * right) / size
    best, whole = int(remaining.argmin()), _entropy(np.array(positives / size))
    # The criterion's terms k Ent(S): k is 2 wherever the entropy is not 0.
    cost = np.log2(size - 1) + np.log2(3**2 - 2) - 2 * (whole - left[best] - right[best])
    return best if whole - remaining[best] > cost / size else None


def _entropy(share: np.ndarray) -> np.ndarray:
    return (entr(share) + entr(1 - share)) / np.log(2)
