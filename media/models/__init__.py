from media.models.items import Features, Item, Source
from media.models.tallies import Tally

__all__ = ["Features", "Item", "Source", "Tally"]
