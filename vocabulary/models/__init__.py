from vocabulary.models.places import Boundary, Place, PlaceCell, PlaceKey
from vocabulary.models.subjects import Subject

__all__ = ["Boundary", "Place", "PlaceCell", "PlaceKey", "Subject"]
