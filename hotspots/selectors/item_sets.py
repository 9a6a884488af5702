"""A set of items as arrays, for the methods that work on the whole set at once."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import F, QuerySet

from hotspots.geometry import Floats
from media.models import Item


@dataclass(frozen=True)
class Events:
    """A row for each distinct item. Near-duplicates share the row of their best copy in the set."""

    ids: list[int]
    coordinates: Floats  # (n, 3) latitude, longitude and seconds, NaN where unknown
    values: list[Any]
    row_of: dict[int, int]  # for every item, copies too


def as_events(items: QuerySet[Item], value: str) -> Events:
    """`value` names one more field or annotation to read."""
    rows = items.filter(Item.shown_if()).order_by(F("duplicate_of").asc(nulls_first=True), "ref", "id")
    ids: list[int] = []
    coordinates, values, row_of = [], [], {}
    picture_rows: dict[int, int] = {}
    for pk, shown_copy, lat, lon, at, extra in rows.values_list("pk", "duplicate_of", "lat", "lon", "taken_at", value):
        row_of[pk] = picture_rows.setdefault(shown_copy or pk, len(ids))
        if row_of[pk] == len(ids):
            ids.append(pk)
            coordinates.append((lat, lon, at and at.timestamp()))
            values.append(extra)
    return Events(ids, np.array(coordinates, dtype=float).reshape(-1, 3), values, row_of)
