"""What the gazetteer knows about one place."""

import hashlib
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Any


class Kind(StrEnum):
    """From the widest to the finest."""

    COUNTRY = "country"
    REGION = "region"
    COUNTY = "county"
    ZONE = "zone"  # a wide area that an admin drew, such as an evacuation zone; it may overlap any other
    TOWN = "town"
    NEIGHBOURHOOD = "neighbourhood"
    STREET = "street"
    STRETCH = "stretch"  # of a street: between two corners, one block, or its way through a town
    POINT = "point"  # coordinates or a grid reference that a text gives
    CORNER = "corner"
    LANDMARK = "landmark"
    ADDRESS = "address"

    @property
    def level(self) -> int:
        return KINDS.index(self)

    @property
    def is_local(self) -> bool:
        return self not in WIDE_KINDS

    @property
    def is_on_a_street(self) -> bool:
        return self in (Kind.STREET, Kind.STRETCH, Kind.CORNER, Kind.ADDRESS)


KINDS = list(Kind)
ADDED_KINDS = [
    Kind.REGION,
    Kind.COUNTY,
    Kind.ZONE,
    Kind.TOWN,
    Kind.NEIGHBOURHOOD,
    Kind.LANDMARK,
    Kind.ADDRESS,
]  # by admins
WIDE_KINDS = frozenset(KINDS[: KINDS.index(Kind.TOWN)])


class Naming(IntEnum):
    """How a name belongs to a place, the surest first."""

    OWN = 0
    OTHER = 1
    MISSPELT = 2


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    name: str
    kind: Kind
    lat: float
    lon: float
    radius_km: float = 0
    population: int = 0
    country: str = ""  # ISO 3166-1
    ancestors: tuple[int, ...] = ()  # ids, the parent first
    boundary: Any = None  # a Shapely geometry, whose longitudes run past 180 if it crosses that meridian
    is_curated: bool = False  # an admin chose to add it, so its name is meant to be found
    is_minor: bool = False  # from a country file or an extract, which lists every hamlet and chapel

    @property
    def lineage(self) -> tuple[int, ...]:
        return (self.id, *self.ancestors)


def derived_id(*identity: object) -> int:
    """The same id in every installation: above all of GeoNames' ids, and exact as a JavaScript number."""
    digest = hashlib.blake2b("|".join(map(str, identity)).encode(), digest_size=7).digest()
    return (1 << 51) | int.from_bytes(digest) >> 5
