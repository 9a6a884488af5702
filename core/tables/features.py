"""GeoJSON features as the rows of a table, each with its geometry."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from core import limits
from core.errors import Refused, TooLarge
from core.tables.grids import as_text
from core.tables.reading import Columns, Row, name_columns
from core.text import decode, storable

SUFFIXES = frozenset({".geojson", ".json"})


def read_features(path: Path, known_columns: Columns) -> list[tuple[Row, Any]]:
    """The geometry is as the file has it, and None where it has none."""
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
    # 4269 is NAD83, which the US Census uses and which is within two metres of WGS 84.
    if not any(name in system for name in ("CRS84", "4326", "4269")):
        raise Refused("its coordinates are projected; save them as latitude and longitude (WGS 84)")
    located = cache(lambda names: name_columns(names, known_columns))
    return [_read(f"feature {number}", feature, located) for number, feature in enumerate(features, 1)]


def _read(where: str, feature: Any, located: Callable[[tuple[str, ...]], dict[str, int]]) -> tuple[Row, Any]:
    if not isinstance(feature, dict):
        return Row(where, {}, problem="it is not a GeoJSON feature"), None
    own_id = {} if feature.get("id") is None else {"id": feature["id"]}
    properties = feature["properties"] if isinstance(feature.get("properties"), dict) else {}
    cells = {storable(name): _cell(value) for name, value in (own_id | properties).items()}
    names = tuple(cells)
    headers = {column: names[at] for column, at in located(names).items()}
    values = {column: text for column, name in headers.items() if (text := cells.pop(name))}
    return Row(where, values, {name: text for name, text in cells.items() if text}, headers), feature.get("geometry")


def _cell(value: Any) -> str:
    return storable(json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else as_text(value)).strip()
