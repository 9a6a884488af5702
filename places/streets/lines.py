"""Where streets meet, and the part of one between two points."""

from typing import Any

import shapely
from shapely.ops import substring

from core.positions import Position
from places.gazetteer.entries import Kind
from places.streets.directory import Hit
from places.streets.metres import Plane, metres_between, middles_and_radii
from places.streets.sites import LEAST_RADIUS_M, Site

NEAR_MISS_M = 60  # a side street that ends at a service road, or at the other half of a wide one
ONE_CORNER_M = 300  # between the crossings of a divided road, or the two ends of a short crescent
ON_THE_LINE_M = 80


def meetings(one: Any, other: Any) -> list[tuple[Position, float, bool]]:
    """Each corner's position, its radius in metres, and whether the two really touch. A bridge over counts."""
    crossing = shapely.intersection(one, other)
    if crossing.is_empty:
        (lon, lat), (other_lon, other_lat) = shapely.get_coordinates(shapely.shortest_line(one, other)).tolist()
        gap = metres_between((lat, lon), (other_lat, other_lon))
        middle = round((lat + other_lat) / 2, 6), round((lon + other_lon) / 2, 6)
        return [(middle, round(LEAST_RADIUS_M + gap / 2), False)] if gap <= NEAR_MISS_M else []
    parts = shapely.get_parts(crossing)
    # Where they share a stretch, they meet at its ends.
    shared = shapely.line_merge(shapely.multilinestrings(parts[shapely.get_dimensions(parts) == 1]))
    ends = [shared.boundary, *shapely.centroid(parts[shapely.get_dimensions(parts) != 1])]
    groups: list[list[Position]] = []
    for lon, lat in sorted(shapely.get_coordinates(ends).tolist()):
        near = (group for group in groups if all(metres_between(each, (lat, lon)) <= ONE_CORNER_M for each in group))
        if group := next(near, None):
            group.append((lat, lon))
        else:
            groups.append([(lat, lon)])
    return [(*_circle_around(group), True) for group in groups]


def _circle_around(points: list[Position]) -> tuple[Position, float]:
    lats, lons = zip(*points, strict=True)
    middle = round((min(lats) + max(lats)) / 2, 6), round((min(lons) + max(lons)) / 2, 6)
    return middle, round(LEAST_RADIUS_M + max(metres_between(middle, point) for point in points))


def nearest_on(shape: Any, position: Position) -> Position:
    """The position itself, if only houses mark the street."""
    if not shape.length:
        return position
    plane = Plane(*position)
    lon, lat = plane.round(shapely.shortest_line(plane.flat(shape), shapely.Point(0, 0))).coords[0]
    return lat, lon


def part_between(shape: Any, start: Position, end: Position) -> Any:
    plane = Plane(*start)
    ends = plane.flat(shapely.points([start[::-1], end[::-1]]))
    pieces = [
        substring(line, *sorted(line.project(ends)))
        for line in shapely.get_parts(plane.flat(shape))
        if line.length and line.distance(ends).max() <= ON_THE_LINE_M
    ]
    if lines := [piece for piece in pieces if piece.length]:
        return plane.round(shapely.multilinestrings(lines))
    # It forks or breaks on the way, so take what lies in the circle that has both ends on its rim.
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    part = part_within(shape, middle, metres_between(start, end) / 2 + LEAST_RADIUS_M)
    return shapely.Point(middle[::-1]) if part.is_empty else part


def part_within(shape: Any, centre: Position, radius_m: float) -> Any:
    return shape.intersection(Plane(*centre).round(shapely.Point(0, 0).buffer(radius_m)))


def stretch_site(name: str, shape: Any, street: Hit) -> Site:
    [(lon, lat)], [radius] = (each.tolist() for each in middles_and_radii([shape]))
    return Site(Kind.STRETCH, name, lat, lon, max(radius, LEAST_RADIUS_M), (street,), shape=shape)


def distances_m(shape: Any, positions: list[Position]) -> list[float]:
    """From each position to the nearest part of the shape: 0 inside a footprint."""
    if not positions:
        return []
    plane = Plane(shape.centroid.y, shape.centroid.x)
    points = plane.flat(shapely.points([position[::-1] for position in positions]))
    nearest = shapely.get_coordinates(plane.round(shapely.shortest_line(plane.flat(shape), points)))[::2].tolist()
    return [metres_between(position, (lat, lon)) for position, (lon, lat) in zip(positions, nearest, strict=True)]
