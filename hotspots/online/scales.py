"""How wide and how long an incident's sub-events are, read from the gaps around its items.

A window of distance and delay fits the sub-events if widening it brings an item few more neighbours, although
there are many more items. The smallest window that fits well gives the reach.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter
from scipy.spatial.distance import cdist

from hotspots.geometry import Floats


class Reach(NamedTuple):
    """Items on average closer than this are one sub-event."""

    metres: float
    seconds: float


SIGHTING = Reach(25.0, 600.0)  # one person's series of shots, and the smallest window
UNTOLD = Reach(850.0, 8 * 3600.0)  # for a handful of items with no pattern
WIDEST = 200_000.0
REACH = (1.4, 1.5)  # in the window's distance and delay
DAY = 86_400.0

STEPS = 36  # windows along each axis, half an octave apart
WIDENING = (2, 4)  # steps: four times the area, and four times the time
PROBES = 500  # items whose neighbours are counted
NEIGHBOURS = 20_000  # items that they are counted among
HANDFUL = 20
LEAST_EXACT = 0.1  # the share of items with positions of their own that may set the scales for all
LEAST_FIT = 0.3
NEARLY_BEST = 0.6
MOST_OF_IT = 0.5  # of the incident's length: a longer reach sets nothing apart
BEGINNING = 0.4  # of a peak's fit, which a window has once most items find neighbours in it


def find_reach(points: Floats, times: Floats) -> Reach:
    """From positions in metres (n, 3) and times in seconds (n,), in an order that makes the first a fair sample."""
    points, times = points[:NEIGHBOURS], times[:NEIGHBOURS]
    # Times that are rounded to the hour or the day can show no shorter window.
    gaps = np.diff(np.unique(times))
    smallest = np.array([SIGHTING.metres, np.clip(gaps.min() if len(gaps) else 0, SIGHTING.seconds, DAY)])

    # A town's centre, which all messages that name the town share, says nothing of a sub-event's size.
    _, spot, sharing = np.unique(points, axis=0, return_inverse=True, return_counts=True)
    exact = sharing[spot] == 1
    fits = np.zeros((1, 1))
    if max(HANDFUL, LEAST_EXACT * len(times)) <= exact.sum() < len(times):
        fits = _fits(points[exact], times[exact], smallest)
    if fits.max() < LEAST_FIT:
        fits = _fits(points, times, smallest)
    if fits.max() < LEAST_FIT and len(times) < HANDFUL:
        return UNTOLD
    across, along = _smallest_peak(fits)
    metres, seconds = smallest * 2 ** (np.array([across, along]) / 2) * REACH
    if seconds > np.ptp(np.quantile(times, [0.05, 0.95])) * MOST_OF_IT:
        # Place alone sets the items apart, as in scattered towns, so the peak's delay is only the incident's length.
        # A day's silence then ends a sub-event, unless items come more rarely than that.
        needed = np.argmax(fits[across] >= BEGINNING * fits[across, along])
        seconds = min(seconds, max(DAY, smallest[1] * 2 ** (needed / 2) * REACH[1]))
    return Reach(min(float(metres), WIDEST), float(seconds))


def _fits(points: Floats, times: Floats, smallest: Floats) -> Floats:
    """For each window, how well it sets items' neighbours apart, weighed by how much of the incident it leaves out."""
    chunks = np.array_split(np.arange(min(PROBES, len(times))), 10)
    counts = np.concatenate([_neighbours(points, times, probes, smallest) for probes in chunks])
    inside, widened = counts[:, : -WIDENING[0], : -WIDENING[1]], counts[:, WIDENING[0] :, WIDENING[1] :]
    kept = inside / (widened + 0.5)  # the half makes a lone pair weaker evidence than a crowd
    return (kept**2 * np.sqrt(np.log(len(times) / (inside + 1)))).mean(axis=0)


def _neighbours(points: Floats, times: Floats, probes: NDArray[np.intp], smallest: Floats) -> NDArray[np.intp]:
    """How many items each probe has in each window (probes, STEPS, STEPS), leaving out its own series of shots."""
    distances, delays = cdist(points[probes], points), np.abs(times[probes, None] - times)
    apart = (distances >= SIGHTING.metres) | (delays >= SIGHTING.seconds)
    across, along = (
        np.ceil(2 * np.log2(np.maximum(gaps / least, 1), dtype=np.float32)).clip(max=STEPS).astype(np.intp)
        for gaps, least in zip((distances, delays), smallest, strict=True)
    )
    side = STEPS + 1  # the last step takes what lies beyond every window
    bins = (np.arange(len(probes))[:, None] * side + across) * side + along
    counts = np.bincount(bins[apart], minlength=len(probes) * side**2).reshape(-1, side, side)
    return counts[:, :STEPS, :STEPS].cumsum(axis=1).cumsum(axis=2)


def _smallest_peak(fits: Floats) -> NDArray[np.intp]:
    """Nights and towns set items apart too, so a good window inside the best one is preferred to it."""
    best = np.array(np.unravel_index(fits.argmax(), fits.shape))
    peaks = np.argwhere((fits == maximum_filter(fits, 5)) & (fits >= max(LEAST_FIT, NEARLY_BEST * fits.max())))
    peaks = np.vstack([best, peaks[(peaks <= best + 2).all(axis=1)]])
    return peaks[(peaks @ [2, 1]).argmin()]
