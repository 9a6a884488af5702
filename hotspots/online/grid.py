"""Cells of space and time. A cell holds only sums, so its size is fixed and the order of arrival leaves no trace."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from hotspots.geometry import Floats
from hotspots.online.content import CHANNELS, WIDTH
from hotspots.online.layer import Layer
from hotspots.online.observations import RANKS, Integers, Observations
from hotspots.online.scales import find_scales

SAMPLE = 1500
REACH = (1.7, 4.0)  # in typical distances and typical delays
WIDEST_REACH = 200_000.0
MOST_GROWTH = 4.0
STEPS = 32  # positions told apart along a cell's side

# A tally's parts: the count, the offsets, their products, how many items have each channel, and the sketches.
PARTS = np.cumsum([1, 4, 16, CHANNELS])
TALLY = PARTS[-1] + CHANNELS * WIDTH


@dataclass(frozen=True)
class Moments:
    """Of m cells or groups, in units of the reach."""

    counts: Floats  # (m,)
    means: Floats  # (m, 4)
    scatters: Floats  # (m, 4, 4) sums of products of deviations
    content_counts: Floats  # (m, 3)
    contents: Floats  # (m, 3, 96)


@dataclass(frozen=True)
class Grid:
    """`metres` and `seconds` are the reach: items on average closer than that are one sub-event."""

    metres: float
    seconds: float
    growth: float  # how many reaches wide an unbroken area may grow
    fineness: int  # cells to a reach

    @classmethod
    def fit(cls, points: Floats, times: Floats, ranks: Integers) -> "Grid":
        """From a layer's SAMPLE items of lowest rank, or all of them if it has fewer."""
        sampled = 1.0 if len(ranks) < SAMPLE else float(ranks.max()) / RANKS
        scales = find_scales(points, times, sampled)
        metres, seconds = round(min(REACH[0] * scales.metres, WIDEST_REACH)), round(REACH[1] * scales.seconds)
        growth = float(np.clip(np.floor(min(scales.extent / 2, WIDEST_REACH) / metres), 1, MOST_GROWTH))
        # Coarser cells for more items keep the number of cells in a sub-event, and so the cost of a change, level.
        items = len(ranks) / sampled
        return cls(metres, seconds, growth, fineness=6 if items < 500 else 3 if items < 4000 else 1)

    def place(self, items: Observations) -> tuple[Integers, NDArray[np.int8]]:
        """Each item's cell (n, 5) as four coordinates and its kind, and its share (n, 292) for `tallies`."""
        at = np.column_stack([items.points / self.metres, items.times / self.seconds]) * self.fineness
        # Without a position, only subject and place tell items apart, so each kind gets a line of cells to itself.
        at[:, 0] += (items.layers == Layer.NO_POSITION) * (items.kinds % 2**30) * 4 * self.fineness
        cells, offsets = np.divmod(np.floor(at * STEPS).astype(np.int64), STEPS)
        shares = np.column_stack([offsets.astype(np.int8), items.sketches.reshape(len(items), CHANNELS * WIDTH)])
        return np.column_stack([cells, items.kinds]), shares

    def moments(self, keys: Integers, tallies: NDArray[np.integer]) -> Moments:
        counts, offsets, products, content_counts, contents = (
            p.astype(np.float64) for p in np.split(tallies, PARTS, 1)
        )
        step = 1 / (STEPS * self.fineness)
        means = offsets / counts
        scatters = products.reshape(-1, 4, 4) - offsets[:, :, None] * offsets[:, None, :] / counts[:, :, None]
        centres = (keys[:, :4] * STEPS + means + 0.5) * step
        return Moments(counts[:, 0], centres, scatters * step**2, content_counts, contents.reshape(-1, CHANNELS, WIDTH))

    def neighbours(self, keys: Integers, others: Integers) -> list[list[int]]:
        """For each cell, the others that can hold an item within reach of one of its own."""
        return list(KDTree(others[:, :4]).query_ball_point(keys[:, :4], self.fineness + 0.5, p=np.inf))

    def blocks(self, keys: Integers) -> Integers:
        """The number of the block of cells that each lies in, by which stored cells are looked up."""
        multipliers = np.array([0x1E3779B97F4A7C15, 0x3F58476D1CE4E5B9, 0x14D049BB133111EB, 1])
        return (keys[:, :4] // (2 * self.fineness)) @ multipliers

    def blocks_around(self, keys: Integers) -> Integers:
        """The blocks that hold all of the cells' neighbours."""
        corners = np.array(list(product((-self.fineness, self.fineness), repeat=4)))
        return np.unique(self.blocks((keys[:, None, :4] + corners).reshape(-1, 4)))


def tallies(shares: NDArray[np.int8], cells: NDArray[np.integer], count: int) -> NDArray[np.int32]:
    """The sums (count, TALLY) of the shares, each added to its row of `cells`."""
    offsets, sketches = shares[:, :4].astype(np.int16), shares[:, 4:]
    products = (offsets[:, :, None] * offsets[:, None, :]).reshape(-1, 16)
    channels = sketches.reshape(-1, CHANNELS, WIDTH).any(axis=2)
    sums = np.zeros((count, TALLY), dtype=np.int32)
    np.add.at(sums, cells, np.column_stack([np.ones(len(shares), np.int16), offsets, products, channels, sketches]))
    return sums
