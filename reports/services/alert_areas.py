"""Where a CAP alert applies: the places that its area names, narrowed by its polygons and circles."""

import math
from collections.abc import Sequence

from core.positions import KM_PER_DEGREE
from places.locating import locate
from places.models import Place
from reports.models import Report
from reports.statements.parts import NamedPlace, ParsedPassage
from reports.statements.reading import AlertScope
from reports.statements.sites import narrowest

CORNERS = 36  # of the polygon that stands for a circle
MOST_POINTS = 200  # looked up in the gazetteer

Ring = list[tuple[float, float]]  # (lat, lon)


def alert_scope(report: Report, passages: Sequence[ParsedPassage]) -> AlertScope | None:
    if not report.alert:
        return None
    named = [place for passage in passages if passage.doc.text.startswith("Area: ") for place in passage.places]
    places = narrowest(named)
    if all(place.covers_area or place.outside_area for place in places):
        places = _holding(report, _rings(report)) or places
    return AlertScope(places, is_observed=report.alert["certainty"].lower() == "observed")


def alert_outlines(report: Report) -> list[str]:
    """As PostgreSQL writes polygons, with longitude as x."""
    return ["(" + ",".join(f"({lon:.5f},{lat:.5f})" for lat, lon in ring) + ")" for ring in _rings(report)]


def _rings(report: Report) -> list[Ring]:
    areas = report.alert["areas"] if report.alert else []
    polygons = [polygon for area in areas for polygon in area["polygons"] if len(polygon) >= 3]
    return polygons + [_circle(*circle) for area in areas for circle in area["circles"] if circle[2] > 0]


def _circle(lat: float, lon: float, km: float) -> Ring:
    north = km / KM_PER_DEGREE
    east = north / max(math.cos(math.radians(lat)), 0.01)
    angles = (2 * math.pi * corner / CORNERS for corner in range(CORNERS))
    return [(lat + north * math.sin(angle), lon + east * math.cos(angle)) for angle in angles]


def _holding(report: Report, rings: list[Ring]) -> tuple[NamedPlace, ...]:
    """For an area that names no known place: the finest place that holds all of its corners that are on land."""
    points = [(lat, lon) for ring in rings for lat, lon in ring if abs(lat) <= 90 and abs(lon) <= 180]
    placements = [found for found in locate(report.incident, points[:: len(points) // MOST_POINTS + 1]) if found]
    if not placements:
        return ()
    shared = set.intersection(*(set(placement.within) for placement in placements))
    finest = sorted(Place.objects.filter(pk__in=shared), key=lambda place: (-place.level, place.pk))[:1]
    return tuple(NamedPlace(0, 0, place.pk, place.name, is_local=place.is_local) for place in finest)
