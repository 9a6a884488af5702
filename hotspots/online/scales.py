"""How wide and how long an incident's sub-events are, read from the distances between its items.

Over log distance and log delay, pairs of items pile up in a hill for the incident as a whole and in a
nearer hill for pairs within one sub-event. The nearest hill that most items take part in gives the scales.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial.distance import pdist, squareform

from hotspots.geometry import Floats

Bin = tuple[int, int]

SIGHTING = (25.0, 600.0)  # metres and seconds: one person's series of shots
FINEST = np.array([4.0, 60.0])  # what a phone's position and a typed time can tell apart
UNTOLD = (500.0, 2 * 3600.0)  # the most that a handful of items with no pattern is taken to show
HANDFUL = 20
LEAST_EXACT = 0.1  # the share of items with positions of their own that may set the scales for all
BINS_PER_OCTAVE = 4
BLUR = (2.0, 2.5)
TILTS = (0.0, 0.3, 0.6)
VALLEY = 0.75
TAKING_PART = 0.4


@dataclass(frozen=True)
class Scales:
    """The typical distance and delay within a sub-event, and the typical distance across the incident."""

    metres: float
    seconds: float
    extent: float


def find_scales(points: Floats, times: Floats, sampled: float = 1.0) -> Scales:
    """From positions in metres (n, 3) and times in seconds (n,), which are the share `sampled` of all items."""
    if len(points) < 2:
        return Scales(*UNTOLD, UNTOLD[0])
    gaps = np.stack([pdist(points), pdist(times[:, None])])
    series = squareform((gaps[0] < SIGHTING[0]) & (gaps[1] < SIGHTING[1]))
    first_shots = ~np.tril(series).any(axis=1)
    first, second = np.triu_indices(len(points), 1)
    bins = np.rint(BINS_PER_OCTAVE * np.log2(np.maximum(gaps / FINEST[:, None], 1))).astype(np.int16)

    # Neither a series of shots nor a town's centre, which all messages that name the town share, says anything of
    # a sub-event's size. They count only if the other items show no pattern.
    _, spot = np.unique(points, axis=0, return_inverse=True)
    exact = first_shots & (np.bincount(spot, first_shots)[spot] == 1)
    enough = HANDFUL <= exact.sum() < first_shots.sum() and exact.sum() >= LEAST_EXACT * first_shots.sum()
    for items in [exact] * int(enough) + [first_shots, np.ones(len(points), dtype=bool)]:
        if (kept := items[first] & items[second]).any():
            pairs = _Pairs(bins[:, kept], first[kept], second[kept], sampled)
            nearest, tilt = pairs.nearest_hill()
            if nearest != pairs.summit:
                break
    metres, seconds = _in_units(nearest) / np.sqrt(1 - tilt)  # a tilt moves a Gaussian's hill by this factor
    metres, seconds = np.maximum((metres, seconds), SIGHTING)
    if nearest == pairs.summit and len(points) < HANDFUL:
        metres, seconds = np.minimum((metres, seconds), UNTOLD)
    return Scales(float(metres), float(seconds), float(_in_units(pairs.summit)[0]))


def _in_units(place: Bin) -> Floats:
    return FINEST * 2.0 ** (np.array(place) / BINS_PER_OCTAVE)


class _Pairs:
    """A smoothed histogram of pairs, in which a bin's height is the number of pairs around it."""

    def __init__(
        self, bins: NDArray[np.int16], first: NDArray[np.intp], second: NDArray[np.intp], sampled: float
    ) -> None:
        self.bins, self.first, self.second = bins, first, second
        self.items = np.count_nonzero(np.bincount(np.r_[first, second]))
        # In a sample, an item of a five-item sub-event meets one of the other four only this often.
        self.least_taking_part = TAKING_PART * (1 - (1 - sampled) ** 4)
        shape = bins.max(axis=1).astype(int) + 1
        counts = np.bincount(bins[0].astype(int) * shape[1] + bins[1], minlength=shape.prod()).reshape(shape)
        self.heights = ndimage.gaussian_filter(counts.astype(float), BLUR, mode="constant") * 2 * np.pi * np.prod(BLUR)
        self.summit: Bin = divmod(int(self.heights.argmax()), int(shape[1]))

    def nearest_hill(self) -> tuple[Bin, float]:
        """Where sub-events crowd, their hill is only a shoulder, so the surface is also tried tilted.

        A tilt of 1 would level the slope that evenly scattered items make: distance squared times delay.
        """
        best, best_tilt = self.summit, 0.0
        distance, delay = np.indices(self.heights.shape)
        volume = (2 * distance + delay) / BINS_PER_OCTAVE
        for tilt in TILTS:
            surface = self.heights * 2.0 ** (-tilt * volume)
            tops = np.argwhere((surface == ndimage.maximum_filter(surface, 3)) & (self.heights >= 2))
            for top in sorted(map(tuple, tops), key=lambda top: -volume[top]):
                nearer = volume[top] < volume[best] and (np.subtract(top, best) <= 1.5 * BINS_PER_OCTAVE).all()
                if nearer and self._parted(surface, top, best) and self._taking_part(top) >= self.least_taking_part:
                    best, best_tilt = top, tilt
        return best, best_tilt

    def _parted(self, surface: Floats, top: Bin, other: Bin) -> bool:
        """Whether a valley, deeper than chance would dig, lies between the two."""
        depth = min(VALLEY, 1 - 1.4 / np.sqrt(self.heights[top]))
        hills, _ = ndimage.label(surface > depth * min(surface[top], surface[other]), np.ones((3, 3)))
        return bool(hills[top] != hills[other])

    def _taking_part(self, top: Bin) -> float:
        """The share of items with a neighbour within twice the hill's distance and delay."""
        near = (self.bins[0] <= top[0] + BINS_PER_OCTAVE) & (self.bins[1] <= top[1] + BINS_PER_OCTAVE)
        return len(np.union1d(self.first[near], self.second[near])) / self.items
