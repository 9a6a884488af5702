"""Pohl's second phase: an item that lacks a position or a time joins the sub-event that it clearly belongs to."""

from collections import defaultdict

import numpy as np
from scipy.spatial.distance import cdist

from hotspots.geometry import Floats
from hotspots.online.content import likeness, summed
from hotspots.online.observations import NONE, Integers, Layer, Observations
from hotspots.online.scales import Reach

LEAST_LIKENESS = 0.55
LEAST_LEAD = 0.1
LEAST_LIKENESS_ON_THE_SPOT = 0.2
MOST_CANDIDATES = 300  # the largest sub-events, for an item with neither, which could belong to any
CHUNK = 200


class Profiles:
    """Where and when each group of complete items lies, in metres and seconds, and what it holds."""

    def __init__(self, items: Observations, groups: Integers, reach: Reach) -> None:
        at = np.column_stack([items.points, items.times])
        self.sizes = np.bincount(groups)
        self.centres = summed(at, groups) / self.sizes[:, None]
        variances = summed((at - self.centres[groups]) ** 2, groups) / self.sizes[:, None]
        self.radii = np.maximum(2 * np.sqrt(variances[:, :3].sum(axis=1)), reach.metres / 2)
        self.spans = np.maximum(3 * np.sqrt(variances[:, 3]), reach.seconds)
        self.content = items.content.by_group(groups)
        self.in_place = defaultdict(set)
        for group, places in zip(groups.tolist(), items.within, strict=True):
            for place in places:
                self.in_place[place].add(group)

    def attach(self, items: Observations) -> Integers:
        """For each item, its group or NONE. Neighbours are judged together, against only the groups near them."""
        chosen = np.full(len(items), NONE)
        order = np.lexsort([items.points[:, 2], items.times])
        for layer in (Layer.NO_TIME, Layer.NO_POSITION, Layer.NEITHER):
            rows = order[items.layers[order] == layer]
            choose = self._by_position if layer == Layer.NO_TIME else self._by_content
            for start in range(0, len(rows), CHUNK):
                chunk = rows[start : start + CHUNK]
                chosen[chunk] = choose(items[chunk])
        return chosen

    def _by_position(self, items: Observations) -> Integers:
        near = _meeting(items.points[:, 2], self.centres[:, 2], self.radii)
        alike = likeness(items.content, self.content[near])
        away = cdist(items.points, self.centres[near, :3]) / self.radii[near]
        on_the_spot = (away < 1) & ~(alike < LEAST_LIKENESS_ON_THE_SPOT)
        return _best(near, np.where(on_the_spot, np.nan_to_num(alike) - away**2 / 2, -np.inf), -np.inf, 0)

    def _by_content(self, items: Observations) -> Integers:
        if items.layers[0] == Layer.NEITHER:
            near = np.argsort(-self.sizes, kind="stable")[:MOST_CANDIDATES]
            possible = np.ones((len(items), len(near)), dtype=bool)
        else:
            near = _meeting(items.times, self.centres[:, 3], self.spans)
            possible = np.abs(items.times[:, None] - self.centres[near, 3]) < self.spans[near]
        for place in set(items.places.tolist()) - {0}:
            possible[items.places == place] &= np.isin(near, list(self.in_place[place]))
        alike = likeness(items.content, self.content[near])
        return _best(near, np.where(possible & ~np.isnan(alike), alike, -np.inf), LEAST_LIKENESS, LEAST_LEAD)


def _meeting(values: Floats, centres: Floats, margins: Floats) -> Integers:
    """The groups whose stretch of an axis meets that of the values."""
    return np.flatnonzero((centres + margins >= values.min()) & (centres - margins <= values.max()))


def _best(groups: Integers, scores: Floats, least: float, lead: float) -> Integers:
    """Each row's best group, if it is above `least` and `lead` ahead of the next."""
    scores = np.pad(scores, ((0, 0), (0, 2)), constant_values=-np.inf)
    runner_up, top = np.partition(scores, -2, axis=1)[:, -2:].T
    return np.where((top > least) & (top >= runner_up + lead), np.append(groups, NONE)[scores.argmax(axis=1)], NONE)
