"""What a file says about one place."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from core.positions import Position
from places.gazetteer.entries import Kind


@dataclass(slots=True)
class Listing:
    where: str  # such as "row 12", for messages
    name: str
    other_names: list[str]
    kind: Kind | None = None
    position: Position | None = None  # without one, it gives other names to a place that is already known
    boundary: Any = None
    radius_km: float = 0
    population: int = 0
    geonames_id: int = 0
    country: str = ""


class Unusable(NamedTuple):
    where: str
    problem: str
