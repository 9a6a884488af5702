"""The web map's tiles. Shapes are stored for every second zoom."""

import math

ZOOMS = (6, 8, 10, 12, 14)
MARGIN = 1 / 16  # of a tile, so that a wide line or a label does not end at its edge
NORTHMOST = 85.051


def tile_at(lat: float, lon: float, zoom: int) -> tuple[int, int]:
    down = (1 - math.asinh(math.tan(math.radians(max(-NORTHMOST, min(lat, NORTHMOST))))) / math.pi) / 2
    return min(int((lon + 180) / 360 * 2**zoom), 2**zoom - 1), int(down * 2**zoom)


def tile_bounds(zoom: int, x: int, y: int) -> tuple[float, float, float, float]:
    """West, south, east and north, with the margin."""
    west, east = ((column / 2**zoom) * 360 - 180 for column in (x - MARGIN, x + 1 + MARGIN))
    north, south = (
        math.degrees(math.atan(math.sinh(math.pi * (1 - 2 * row / 2**zoom)))) for row in (y - MARGIN, y + 1 + MARGIN)
    )
    return west, south, east, north
