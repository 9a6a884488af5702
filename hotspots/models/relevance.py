from media.models import Item


class WrongItem(Item):
    """Gives the items that fail the integrity check a page of their own in the admin."""

    class Meta:
        proxy = True
        verbose_name = "item with no position or time"
        verbose_name_plural = "items with no position or time"
