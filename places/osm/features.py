"""Joining the ways of one name into streets, and the point and the outline of one building into one landmark."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from places.osm.contents import Drawn
from places.streets.keys import Keys, Sort, keys_of, whole_key
from places.streets.metres import M_PER_DEGREE

# Namesakes nearer than this are one: a park or a railway often interrupts a street.
GAP_M = {Sort.STREET: 500, Sort.ROUTE: 3000, Sort.WATER: 500, Sort.BUILDING: 150}
SORTS = {"street": Sort.STREET, "landmark": Sort.BUILDING, "water": Sort.WATER, "waterway": Sort.WATER}
MOST_OTHER_NAMES = 10


@dataclass(slots=True)
class Named:
    sort: Sort
    name: str
    keys: Keys
    shape: Any
    other_names: list[str] = field(default_factory=list)
    postcodes: set[str] = field(default_factory=set)
    has_block_numbers: bool = False


def named_features(drawn: list[Drawn]) -> list[Named]:
    namesakes: defaultdict[tuple[Sort, str], list[tuple[str, Drawn]]] = defaultdict(list)
    for each in drawn:
        if each.names and each.layer in SORTS:
            namesakes[SORTS[each.layer], whole_key(each.names[0])].append((each.names[0], each))
        for ref in each.refs:
            namesakes[Sort.ROUTE, whole_key(ref)].append((ref, each))
    streets = {key for sort, key in namesakes if sort == Sort.STREET}
    return [
        _joined(sort, [pieces[at] for at in group])
        for (sort, key), pieces in namesakes.items()
        # A station called "Main Street", or a block called "12 Main Street", would only compete with the street.
        if key and not (sort == Sort.BUILDING and not streets.isdisjoint([key, key.lstrip("0123456789 ")]))
        for group in clusters([piece.shape for _, piece in pieces], GAP_M[sort])
    ]


def clusters(shapes: Any, gap_m: float) -> Iterator[list[int]]:
    """The positions of the shapes that a chain of gaps no wider than that connects."""
    if len(shapes) == 1:
        yield [0]
        return
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", gap_m / M_PER_DEGREE)
    groups = defaultdict(list)
    if pairs.shape[1] == len(shapes) ** 2:
        labels = [0] * len(shapes)
    else:
        labels = connected_components(coo_array((np.ones(pairs.shape[1], bool), pairs)), directed=False)[1].tolist()
    for at, label in enumerate(labels):
        groups[label].append(at)
    yield from groups.values()


def _joined(sort: Sort, pieces: list[tuple[str, Drawn]]) -> Named:
    [(name, _)] = Counter(name for name, _ in pieces).most_common(1)
    ways = [way for _, way in pieces]
    others = list(dict.fromkeys(other for way in ways for other in way.names[1:]))[:MOST_OTHER_NAMES]
    others = [] if sort == Sort.ROUTE else others
    refs = sorted({ref for way in ways for ref in way.refs}) if sort == Sort.STREET else []
    shapes = [way.shape for way in ways]
    if sort in (Sort.STREET, Sort.ROUTE):
        shape = shapes[0] if len(shapes) == 1 else shapely.line_merge(shapely.geometrycollections(shapes))
    else:
        shape = shapely.union_all(shapes)
    return Named(sort, name, keys_of(sort, name, others, refs), shape, others, {way.postcode for way in ways} - {""})
