from media.models.classifiers import ClassifierVersion, ItemToReview, Recipe
from media.models.items import Features, Item, Source
from media.models.tallies import MapCell, Tally
from media.models.uploads import Upload

__all__ = ["ClassifierVersion", "Features", "Item", "ItemToReview", "MapCell", "Recipe", "Source", "Tally", "Upload"]
