"""Small files of places."""

import json


def square(lat, lon, half=0.01):
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
    return {"type": "Polygon", "coordinates": [[[lon + x * half, lat + y * half] for x, y in corners]]}


def feature(name, geometry, **properties):
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def write_features(folder, *features):
    path = folder / "layer.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


def geonames_line(number, name, lat, lon, *, code="PPL", others=""):
    start = [90_000_000 + number, name, name, others, lat, lon, "P", code, "US", "", "FL", "", "", "", 0]
    return "\t".join(map(str, [*start, "", 3, "America/New_York", "2020-01-01"])) + "\n"
