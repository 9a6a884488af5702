"""The whole method at once and in memory, for comparisons and to check the stored result against."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from hotspots.online.attaching import NONE, Profile, attach
from hotspots.online.grid import SAMPLE, Grid, tallies
from hotspots.online.layer import Layer
from hotspots.online.linkage import link
from hotspots.online.observations import Integers, Observations

SMALLEST = 2


def enters_a_cell(items: Observations) -> NDArray[np.bool_]:
    """A time alone groups nothing: an item with no position needs a subject."""
    return (items.layers < Layer.NO_POSITION) | ((items.layers == Layer.NO_POSITION) & (items.kinds != 0))


class OnlineSubEvents:
    """`labels_` holds each item's sub-event, or -1. `grids_` holds the scales found for each layer."""

    def fit(self, items: Observations) -> Self:
        self.labels_ = np.full(len(items), NONE)
        self.grids_: dict[Layer, Grid] = {}
        profiles = self._group(items, Layer.COMPLETE)
        loose = items.layers != Layer.COMPLETE
        self.labels_[loose] = attach(items[loose], profiles, [()] * len(profiles))
        self._group(items, Layer.NO_TIME)
        self._group(items, Layer.NO_POSITION)
        return self

    def fit_predict(self, items: Observations) -> Integers:
        return self.fit(items).labels_

    def _group(self, items: Observations, layer: Layer) -> list[Profile]:
        """Number the sub-events among the layer's items that are in none yet, and return their profiles."""
        rows = np.flatnonzero((items.layers == layer) & (self.labels_ == NONE) & enters_a_cell(items))
        if not len(rows):
            return []
        in_layer = np.flatnonzero(items.layers == layer)
        sample = items[in_layer[np.argsort(items.ranks[in_layer], kind="stable")[:SAMPLE]]]
        grid = self.grids_[layer] = Grid.fit(sample.points, sample.times, sample.ranks)
        item_keys, shares = grid.place(items[rows])
        keys, cell_of = np.unique(item_keys, axis=0, return_inverse=True)
        sums = tallies(shares, cell_of, len(keys))
        groups = link(grid, keys, sums)
        large = np.flatnonzero(np.bincount(groups, sums[:, 0]) >= SMALLEST)
        numbers = np.full(len(keys), NONE)
        numbers[large] = self.labels_.max() + 1 + np.arange(len(large))
        self.labels_[rows] = numbers[groups][cell_of]
        return [Profile.of(grid, keys[groups == group], sums[groups == group]) for group in large]
