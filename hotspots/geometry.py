"""Positions on a round Earth, so that the 180th meridian is a line like any other."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.positions import EARTH_RADIUS_KM

Floats = NDArray[np.float64]

EARTH_RADIUS = 1000.0 * EARTH_RADIUS_KM


def to_points(lat: ArrayLike, lon: ArrayLike) -> Floats:
    """Metres from the Earth's centre (n, 3)."""
    north, east = np.radians(lat), np.radians(lon)
    return EARTH_RADIUS * np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], -1)


def unwrapped(lon: Floats) -> Floats:
    """The same longitudes, cut where they leave the widest gap: 179 and -179 become 179 and 181."""
    ordered = np.sort(lon)
    gaps = np.diff(ordered, prepend=ordered[-1] - 360)
    return np.where(lon < ordered[gaps.argmax()], lon + 360, lon)


def median_position(lat: Floats, lon: Floats) -> tuple[float, float]:
    middle = float(np.median(unwrapped(lon)))
    return float(np.median(lat)), middle - 360 if middle > 180 else middle
