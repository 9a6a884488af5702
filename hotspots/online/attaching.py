"""Pohl's second phase: an item that lacks a position or a time joins the sub-event that it clearly belongs to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from hotspots.geometry import Floats
from hotspots.online.content import CHANNELS, WIDTH, likeness
from hotspots.online.grid import Grid
from hotspots.online.layer import Layer
from hotspots.online.observations import Integers, Observations

NONE = -1
LEAST_LIKENESS = 0.55
LEAST_LEAD = 0.1
LEAST_LIKENESS_ON_THE_SPOT = 0.2


@dataclass(frozen=True)
class Profile:
    """Where and when a group of complete items lies, in metres and seconds, and what they hold."""

    centre: Floats  # (4,)
    radius: float
    span: float  # before and after the centre
    contents: NDArray[np.floating]

    @classmethod
    def of(cls, grid: Grid, keys: Integers, tallies: NDArray[np.integer]) -> Self:
        cells = grid.moments(keys, tallies)
        centre = np.average(cells.means, axis=0, weights=cells.counts)
        squares = cells.scatters.diagonal(0, 1, 2) + cells.counts[:, None] * (cells.means - centre) ** 2
        variance = squares.sum(axis=0) / cells.counts.sum()
        return cls(
            centre * [grid.metres, grid.metres, grid.metres, grid.seconds],
            grid.metres * max(2 * np.sqrt(variance[:3].sum()), 0.5),
            grid.seconds * max(3 * np.sqrt(variance[3]), 1.0),
            cells.contents.sum(axis=0),
        )

    def to_bytes(self) -> bytes:
        return np.r_[self.centre, self.radius, self.span].tobytes() + self.contents.astype(np.float32).tobytes()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        head, contents = np.frombuffer(stored, count=6), np.frombuffer(stored, np.float32, offset=48)
        return cls(head[:4], head[4], head[5], contents.reshape(CHANNELS, WIDTH))


def attach(items: Observations, profiles: Sequence[Profile], places: Sequence[Collection[int]]) -> Integers:
    """For each item, the number of its profile, or NONE. `places` holds the places that each profile lies in."""
    if not profiles or not len(items):
        return np.full(len(items), NONE)
    centres = np.array([profile.centre for profile in profiles])
    radii, spans = np.array([(profile.radius, profile.span) for profile in profiles]).T
    contents = np.array([profile.contents for profile in profiles])
    chosen = []
    for start in range(0, len(items), 500):
        some = items[start : start + 500]
        alike = likeness(some.sketches, contents)
        away = np.linalg.norm(some.points[:, None] - centres[:, :3], axis=2) / radii
        on_the_spot = (away < 1) & ~(alike < LEAST_LIKENESS_ON_THE_SPOT)
        by_position = _best(np.where(on_the_spot, np.nan_to_num(alike) - away**2 / 2, -np.inf), -np.inf, 0)

        possible = (np.abs(some.times[:, None] - centres[:, 3]) < spans) | (some.layers == Layer.NEITHER)[:, None]
        for place in set(some.places.tolist()) - {0}:
            possible[some.places == place] &= np.array([place in within for within in places])
        by_content = _best(np.where(possible & ~np.isnan(alike), alike, -np.inf), LEAST_LIKENESS, LEAST_LEAD)
        chosen.append(np.where(some.layers == Layer.NO_TIME, by_position, by_content))
    return np.concatenate(chosen)


def _best(scores: Floats, least: float, lead: float) -> Integers:
    """Each row's best column, if it is above `least` and `lead` ahead of the next."""
    runner_up, top = np.sort(np.pad(scores, ((0, 0), (1, 0)), constant_values=-np.inf), axis=1)[:, -2:].T
    return np.where((top > least) & (top >= runner_up + lead), scores.argmax(axis=1), NONE)
