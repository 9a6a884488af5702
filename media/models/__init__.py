from media.models.items import Features, Item, Source
from media.models.tallies import MapCell, Tally

__all__ = ["Features", "Item", "MapCell", "Source", "Tally"]
