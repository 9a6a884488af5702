"""Places as rows: found in texts, located from positions, searched for, and added by admins."""

from vocabulary.places.finding import find_places, scenes_of
from vocabulary.places.locating import locate, places_holding
from vocabulary.places.results import Placement, PlaceMention
from vocabulary.places.rows import place_by_id
from vocabulary.places.selectors import area_box, full_names, search_places, towns_in_box

__all__ = [
    "PlaceMention",
    "Placement",
    "area_box",
    "find_places",
    "full_names",
    "locate",
    "place_by_id",
    "places_holding",
    "scenes_of",
    "search_places",
    "towns_in_box",
]
