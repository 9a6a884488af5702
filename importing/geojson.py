"""GeoJSON points as the rows of a table."""

import json
from pathlib import Path
from typing import Any

from core import limits
from core.errors import Refused, TooLarge
from core.tables import Row, name_columns
from core.tables.grids import as_text
from core.text import decode, storable
from importing.columns import COLUMNS

SUFFIXES = frozenset({".geojson", ".json"})


def read_points(path: Path) -> list[Row]:
    if path.stat().st_size > limits.TABLE_BYTES:
        raise TooLarge(f"the table is larger than the limit of {limits.TABLE_BYTES // limits.MB} MB")
    try:
        document = json.loads(decode(path.read_bytes()))
    except (ValueError, RecursionError) as error:
        raise Refused(f"the file is not valid JSON: {error}") from error
    is_object = isinstance(document, dict)
    features = is_object and ([document] if document.get("type") == "Feature" else document.get("features"))
    if not isinstance(features, list) or not features:
        raise Refused("the file holds no GeoJSON features")
    if len(features) > limits.TABLE_ROWS:
        raise TooLarge(f"the table has more than the limit of {limits.TABLE_ROWS:,} rows")
    system = json.dumps(document.get("crs") or "CRS84")
    if "CRS84" not in system and "4326" not in system:
        raise Refused("its coordinates are projected; save them as latitude and longitude (WGS 84)")
    located: dict[tuple[str, ...], dict[str, int]] = {}
    return [_row(f"feature {number}", feature, located) for number, feature in enumerate(features, 1)]


def _row(where: str, feature: Any, located: dict[tuple[str, ...], dict[str, int]]) -> Row:
    match feature:
        case {"geometry": {"type": "Point", "coordinates": [lon, lat, *_]}}:
            position = {"lat": str(lat), "lon": str(lon)}
        case {"geometry": None} | {"geometry": {"type": "Point", "coordinates": []}}:
            position = {}
        case _:
            return Row(where, {}, problem="it is not a point")
    properties = feature.get("properties") if isinstance(feature.get("properties"), dict) else {}
    cells = {storable(name): _cell(value) for name, value in ({"id": feature.get("id")} | properties).items()}
    if feature.get("id") is None and "id" not in properties:
        del cells["id"]
    names = tuple(cells)
    if names not in located:
        located[names] = name_columns(names, COLUMNS)
    values = {column: text for column, at in located[names].items() if (text := cells.pop(names[at]))}
    return Row(where, values | position, {name: text for name, text in cells.items() if text})


def _cell(value: Any) -> str:
    return storable(json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else as_text(value)).strip()
