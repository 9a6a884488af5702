"""The whole method, on all of an incident's items at once."""

from dataclasses import replace
from typing import Self

import numpy as np

from hotspots.geometry import EARTH_RADIUS
from hotspots.online.attaching import Profiles
from hotspots.online.linkage import GROWTH, link
from hotspots.online.observations import NONE, Integers, Layer, Observations
from hotspots.online.parting import kinds_within
from hotspots.online.scales import Reach, find_reach

SMALLEST = 2


class OnlineSubEvents:
    """`labels_` holds each item's sub-event from 0, or NONE. `reaches_` holds the reach that grouped each sub-event."""

    def fit(self, items: Observations) -> Self:
        order = np.lexsort([*items.points.T, items.times, items.ranks])  # so that the order given leaves no trace
        layers = items.layers[order]
        self.labels_ = np.full(len(items), NONE)
        self.reaches_: list[Reach] = []

        self._group(items, order[layers == Layer.COMPLETE])
        grouped, loose = order[self.labels_[order] != NONE], order[layers != Layer.COMPLETE]
        if len(grouped) and len(loose):
            profiles = Profiles(items[grouped], self.labels_[grouped], self.reaches_[0])
            self.labels_[loose] = profiles.attach(items[loose])
        self._group(items, order[layers == Layer.NO_TIME])
        # A time alone groups nothing: an item with no position needs a subject.
        unplaced = (layers == Layer.NO_POSITION) & (items.subjects[order] != 0)
        self._group(_set_apart_by_subject(items), order[unplaced])
        return self

    def fit_predict(self, items: Observations) -> Integers:
        return self.fit(items).labels_

    def _group(self, items: Observations, rows: Integers) -> None:
        """Number the sub-events among those of the rows that are in none yet."""
        free = rows[self.labels_[rows] == NONE]
        if len(free) < SMALLEST:
            return
        reach = find_reach(items.points[rows], items.times[rows])
        groups = _link_each_kind(items[free], reach)
        large = np.bincount(groups)[groups] >= SMALLEST
        found, numbers = np.unique(groups[large], return_inverse=True)
        self.labels_[free[large]] = len(self.reaches_) + numbers
        self.reaches_ += [reach] * len(found)


def _link_each_kind(items: Observations, reach: Reach) -> Integers:
    """Kinds are told apart over a longer time than a sub-event's, which shows each one's beginning and end."""
    kinds = kinds_within(items, link(items, Reach(reach.metres, GROWTH * reach.seconds)))
    out_of_reach = np.outer(kinds, [0, 4 * EARTH_RADIUS, 0])
    return link(replace(items, points=items.points + out_of_reach), reach)


def _set_apart_by_subject(items: Observations) -> Observations:
    """Each pair of a subject and a named place gets a spot of its own, out of all reach of the others."""
    kinds = np.unique(items.places * (items.subjects.max(initial=0) + 1) + items.subjects, return_inverse=True)[1]
    return replace(items, points=np.outer(kinds, [EARTH_RADIUS, 0, 0]))
