"""Joining cells into groups, closest first.

A join's cost depends on the two groups alone, and only neighbours join. So a part of the grid can be joined
afresh by itself, and gives what the whole would, provided that the groups around it come out unchanged.
"""

import heapq

import numpy as np
from numpy.typing import NDArray

from hotspots.geometry import Floats
from hotspots.online import content
from hotspots.online.grid import MOST_GROWTH, Grid
from hotspots.online.observations import Integers

# The halves of an evenly filled area have a squared distance of 12 times their variance. Separate ones have more.
UNBROKEN = 13.0


def link(grid: Grid, keys: Integers, tallies: NDArray[np.integer]) -> Integers:
    """A group number for each cell, whatever order the cells are given in."""
    if not len(keys):
        return np.zeros(0, dtype=np.int64)
    order = np.lexsort(keys.T)
    return _Groups(grid, keys[order], tallies[order]).join_all()[np.argsort(order)]


class _Groups:
    """Each group lives in the row of its first cell."""

    def __init__(self, grid: Grid, keys: Integers, tallies: NDArray[np.integer]) -> None:
        self.moments = grid.moments(keys, tallies)
        self.widest = np.array([grid.growth] * 3 + [MOST_GROWTH]) ** 2
        self.neighbours = [np.array(near, dtype=np.int32) for near in grid.neighbours(keys, keys)]
        self.group = np.arange(len(keys))
        self.cells = [[cell] for cell in range(len(keys))]
        self.offers: list[tuple[float, int, int, int, int, int]] = []

    def join_all(self) -> Integers:
        for group in range(len(self.group)):
            self._offer(group)
        while self.offers:
            _, first, second, bidder, bidder_size, partner_size = heapq.heappop(self.offers)
            if len(self.cells[bidder]) != bidder_size:
                continue
            if len(self.cells[first + second - bidder]) == partner_size:
                self._join(first, second)
                bidder = first
            self._offer(bidder)
        return self.group

    def _offer(self, group: int) -> None:
        """Queue the group's cheapest join, with both sizes, which show later whether it still stands."""
        others = np.unique(self.group[self.neighbours[group]])
        others = self.neighbours[group] = others[others != group]
        if len(others):
            costs = self._costs(group, others)
            if costs.min() < np.inf:
                partner = int(others[costs.argmin()])
                sizes = len(self.cells[group]), len(self.cells[partner])
                heapq.heappush(self.offers, (costs.min(), min(group, partner), max(group, partner), group, *sizes))

    def _costs(self, group: int, others: Integers) -> Floats:
        """Below 1 for groups within reach, from 1 to 2 for parts of one unbroken area, and otherwise infinite."""
        m = self.moments
        counts, scatters, offsets = m.counts[others], m.scatters[others], m.means[others] - m.means[group]
        variances = m.scatters[group].diagonal() / m.counts[group] + scatters.diagonal(0, 1, 2) / counts[:, None]
        squares = offsets**2 + variances  # along each axis, the mean over all pairs of their items
        unlike = content.difference(
            m.contents[group], m.content_counts[group], m.contents[others], m.content_counts[others]
        )
        distance = squares.sum(axis=1) + unlike

        pooled = (m.scatters[group] + scatters) / (m.counts[group] + counts)[:, None, None]
        along = (pooled * offsets[:, :, None] * offsets[:, None, :]).sum(axis=(1, 2))
        gap = (offsets**2).sum(axis=1) ** 2 / (UNBROKEN * np.maximum(along, 1e-12)) + unlike
        may_grow = (gap < 1) & ((squares / self.widest).sum(axis=1) + unlike < 1)
        return np.where(distance < 1, distance, np.where(may_grow, 1 + gap, np.inf))

    def _join(self, first: int, second: int) -> None:
        m = self.moments
        offset, total = m.means[second] - m.means[first], m.counts[first] + m.counts[second]
        m.scatters[first] += m.scatters[second] + np.outer(offset, offset) * m.counts[first] * m.counts[second] / total
        m.means[first] += offset * m.counts[second] / total
        for sums in (m.counts, m.content_counts, m.contents):
            sums[first] += sums[second]
        self.neighbours[first] = np.concatenate([self.neighbours[first], self.neighbours[second]])
        self.group[self.cells[second]] = first
        self.cells[first] += self.cells[second]
        self.cells[second] = []
