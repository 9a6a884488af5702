"""Measuring Shapely geometries, which are in degrees, in metres. Over a town the earth is flat enough."""

import math
from typing import Any

import numpy as np
import shapely

from core.positions import KM_PER_DEGREE, Position

M_PER_DEGREE = 1000 * KM_PER_DEGREE
CELL_DEGREES, CELLS_IN_A_ROW = 0.001, 1_000_000  # of the grid that finds addresses by position


class Plane:
    """Metres east and north of one position."""

    def __init__(self, lat: float, lon: float) -> None:
        self.origin = np.array([lon, lat])
        self.scale = np.array([M_PER_DEGREE * max(math.cos(math.radians(lat)), 0.01), M_PER_DEGREE])

    def flat(self, shape: Any) -> Any:
        return shapely.transform(shape, lambda points: (points - self.origin) * self.scale)

    def round(self, shape: Any) -> Any:
        return shapely.transform(shape, lambda points: points / self.scale + self.origin)


def metres_between(one: Position, other: Position) -> float:
    east = ((one[1] - other[1] + 180) % 360 - 180) * math.cos(math.radians((one[0] + other[0]) / 2))
    return math.hypot(one[0] - other[0], east) * M_PER_DEGREE


def middles_and_radii(shapes: Any) -> tuple[np.ndarray, np.ndarray]:
    """For each shape, its (lon, lat) nearest to the middle of its box, and how many metres it reaches from there."""
    bounds = shapely.bounds(shapes)
    centres = shapely.points((bounds[:, :2] + bounds[:, 2:]) / 2)
    middles = shapely.get_coordinates(shapely.shortest_line(shapes, centres))[::2]
    points, owners = shapely.get_coordinates(shapes, return_index=True)
    east, north = (points - middles[owners]).T
    radii = np.zeros(len(middles))
    np.maximum.at(radii, owners, np.hypot(east * np.cos(np.radians(points[:, 1])), north) * M_PER_DEGREE)
    return middles.round(6), radii.round()


def cell_of(lats: Any, lons: Any) -> Any:
    """For one position or for arrays. The cells of one row have consecutive numbers."""
    rows, columns = np.floor((lats + 90) / CELL_DEGREES), np.floor((lons + 180) / CELL_DEGREES)
    return (rows * CELLS_IN_A_ROW + columns).astype(np.int64)
