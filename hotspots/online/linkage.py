"""Joining items into groups, closest first. Each round joins all pairs that are each other's best, at once."""

from collections.abc import Callable

import numpy as np
from scipy.spatial import KDTree

from hotspots.geometry import Floats
from hotspots.online.content import difference, summed
from hotspots.online.observations import Integers, Observations
from hotspots.online.scales import WIDEST, Reach

FINENESS = 4  # cells to a reach
CANDIDATES = 6
GROWTH = 4.0  # how many reaches wide an unbroken area may grow
# The halves of an evenly filled area have a squared distance of 12 times their variance. Separate ones have more.
UNBROKEN = 13.0


def link(items: Observations, reach: Reach) -> Integers:
    """A group number for each item."""
    groups = _Groups(items, reach)
    groups.join_all(groups.distance, 1)
    groups.join_all(groups.gap, GROWTH)
    return groups.of_items()


class _Groups:
    """Measured in reaches. Each small cell of items starts as a group, and a group lives in its first cell's row."""

    def __init__(self, items: Observations, reach: Reach) -> None:
        at = np.column_stack([items.points / reach.metres, items.times / reach.seconds])
        _, first, self.cells = np.unique(np.floor(at * FINENESS), axis=0, return_index=True, return_inverse=True)
        self.counts = np.bincount(self.cells)
        self.means = summed(at, self.cells) / self.counts[:, None]
        self.scatters = summed(_outer(at - self.means[self.cells]).reshape(-1, 16), self.cells).reshape(-1, 4, 4)
        self.content = items.content.by_group(self.cells)
        self.luck = items.ranks[first] % 997 / 997
        self.parents = np.arange(len(first))
        self.widest = np.array([min(GROWTH, WIDEST / reach.metres)] * 3 + [GROWTH])

    def join_all(self, costs_of: Callable[[Integers, Integers], Floats], farthest: float) -> None:
        """Until no join costs less than 1. A group that has no such join drops out."""
        groups = np.flatnonzero(self.parents == np.arange(len(self.parents)))
        while len(groups):
            one, other = self._candidates(groups, farthest)
            costs = costs_of(one, other)
            # Evenly spaced items would tie, and then join one pair in each round.
            order = np.argsort(costs * (1 + (self.luck[one] + self.luck[other]) % 1 / 100), kind="stable")
            pairs = np.column_stack([one, other])[order[costs[order] < 1]]
            groups, first_seen = np.unique(pairs, return_index=True)
            best_for_both = np.bincount(first_seen // 2, minlength=len(pairs)) == 2
            self._join(*pairs[best_for_both].T)
            groups = groups[self.parents[groups] == groups]

    def distance(self, one: Integers, other: Integers) -> Floats:
        """The mean squared distance between two groups' items, plus their difference in content."""
        return self._squares(one, other).sum(axis=1) + self._unlike(one, other)

    def gap(self, one: Integers, other: Integers) -> Floats:
        """Below 1 for the parts of one unbroken area that is not too wide."""
        offsets = self.means[other] - self.means[one]
        pooled = (self.scatters[one] + self.scatters[other]) / (self.counts[one] + self.counts[other])[:, None, None]
        along = np.einsum("nij,ni,nj->n", pooled, offsets, offsets)
        gaps = np.vecdot(offsets, offsets) ** 2 / (UNBROKEN * np.maximum(along, 1e-12))
        widths = (self._squares(one, other) / self.widest**2).sum(axis=1)
        return np.where(widths < 1, np.maximum(gaps, widths), np.inf) + self._unlike(one, other)

    def of_items(self) -> Integers:
        roots = self.parents
        while (roots[roots] != roots).any():
            roots = roots[roots]
        return roots[self.cells]

    def _candidates(self, groups: Integers, farthest: float) -> tuple[Integers, Integers]:
        """Each group with its nearest few, and each pair once."""
        means = self.means[groups]
        distances, nearest = KDTree(means).query(means, CANDIDATES + 1, distance_upper_bound=farthest)
        found = np.isfinite(distances) & (nearest != np.arange(len(groups))[:, None])
        one, other = np.nonzero(found)[0], nearest[found]
        pairs = np.unique(np.minimum(one, other) * len(groups) + np.maximum(one, other))
        return groups[pairs // len(groups)], groups[pairs % len(groups)]

    def _squares(self, one: Integers, other: Integers) -> Floats:
        """Along each axis, the mean over all pairs of their items."""
        variances = self.scatters.diagonal(0, 1, 2)
        spread = variances[one] / self.counts[one, None] + variances[other] / self.counts[other, None]
        return (self.means[other] - self.means[one]) ** 2 + spread

    def _unlike(self, one: Integers, other: Integers) -> Floats:
        """An item or two say too little to be worth comparing."""
        unlike = np.zeros(len(one))
        telling = np.minimum(self.counts[one], self.counts[other]) > 2
        unlike[telling] = difference(self.content[one[telling]], self.content[other[telling]])
        return unlike

    def _join(self, one: Integers, other: Integers) -> None:
        offsets = self.means[other] - self.means[one]
        share = self.counts[other] / (self.counts[one] + self.counts[other])
        self.scatters[one] += self.scatters[other] + _outer(offsets) * (self.counts[one] * share)[:, None, None]
        self.means[one] += offsets * share[:, None]
        self.counts[one] += self.counts[other]
        self.content.add(one, other)
        self.parents[other] = one


def _outer(vectors: Floats) -> Floats:
    return vectors[:, :, None] * vectors[:, None, :]
