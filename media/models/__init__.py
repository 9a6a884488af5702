from media.models.items import Features, Item, Source

__all__ = ["Features", "Item", "Source"]
