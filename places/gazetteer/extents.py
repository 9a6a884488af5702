"""How far a place reaches when nothing gives its boundary."""

import math

from places.gazetteer.entries import Kind

# People to a square kilometre of a town's built-up area, in round figures.
SPRAWLING_COUNTRIES = {"US", "CA", "AU", "NZ", "PR"}
SPRAWLING, EUROPEAN, COMPACT = 1400, 3000, 5000

USUAL_RADIUS_KM = {
    Kind.COUNTRY: 300,
    Kind.REGION: 60,
    Kind.COUNTY: 15,
    Kind.ZONE: 10,
    Kind.TOWN: 1.5,
    Kind.NEIGHBOURHOOD: 0.8,
    Kind.STREET: 0.5,
    Kind.STRETCH: 0.2,
    Kind.POINT: 0.3,
    Kind.CORNER: 0.05,
    Kind.LANDMARK: 0.3,
    Kind.ADDRESS: 0.1,
}


def town_radius_km(population: int, country: str, timezone: str) -> float:
    """The radius of a disc that holds the town's people."""
    density = SPRAWLING if country in SPRAWLING_COUNTRIES else EUROPEAN if timezone.startswith("Europe") else COMPACT
    return max(USUAL_RADIUS_KM[Kind.TOWN], math.sqrt(population / density / math.pi))
