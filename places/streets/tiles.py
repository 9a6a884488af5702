"""What the map draws of the extracts in use."""

from typing import Any, NamedTuple

import numpy as np
import shapely
from django.db.models import Q

from places.gazetteer.geometry import Box
from places.models import Address, Extract, TilePiece
from places.streets.metres import CELLS_IN_A_ROW, cell_of
from places.streets.tiling import ZOOMS


class Drawing(NamedTuple):
    layer: str  # street, railway, waterway, water, coast (with the sea on its right), boundary or landmark
    sort: str  # OpenStreetMap's word, such as "primary" or "school"; a boundary's admin level
    name: str
    ref: str
    shape: Any  # in degrees, longitude first


def pieces_in(zoom: int, x: int, y: int) -> list[Drawing]:
    """For any tile, those of the stored tile that holds it, so they may reach past it. None below the first zoom."""
    stored = max((each for each in ZOOMS if each <= zoom), default=None)
    if stored is None:
        return []
    tile = {"zoom": stored, "x": x >> (zoom - stored), "y": y >> (zoom - stored)}
    pieces = TilePiece.objects.filter(extract__in=Extract.objects.in_use(), **tile).order_by("id")
    rows = pieces.values_list("layer", "sort", "name", "ref", "wkb")
    return [Drawing(layer, sort, name, ref, shapely.from_wkb(bytes(wkb))) for layer, sort, name, ref, wkb in rows]


def house_numbers_in(box: Box) -> list[tuple[str, float, float]]:
    """Each number with its lat and lon, in a box of a few streets."""
    first, last = cell_of(np.array([box.south, box.north]), np.array([box.west, box.east])).tolist()
    width = last % CELLS_IN_A_ROW - first % CELLS_IN_A_ROW
    cells = Q(pk__in=[])
    for start in range(first, last + 1, CELLS_IN_A_ROW):
        cells |= Q(cell__range=(start, start + width))
    houses = Address.objects.filter(cells, extract__in=Extract.objects.in_use(), is_estimated=False)
    houses = houses.filter(lat__range=(box.south, box.north), lon__range=(box.west, box.east))
    return list(houses.order_by("id").values_list("number", "lat", "lon"))
