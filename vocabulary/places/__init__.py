"""Places as rows: found in texts, located from positions, searched for, and added by admins."""

from vocabulary.places.finding import find_places, scenes_of
from vocabulary.places.locating import locate, places_holding
from vocabulary.places.results import PlaceMention, Placement

__all__ = ["PlaceMention", "Placement", "find_places", "locate", "places_holding", "scenes_of"]
