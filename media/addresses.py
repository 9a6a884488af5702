"""Where an item's files are served. Every request for one is authorised again."""

from django.urls import reverse

from media.models import Item
from media.renditions import Rendition, renditions_of


def rendition_url(item: Item, rendition: Rendition | str = Rendition.THUMBNAIL) -> str | None:
    """The path of "thumbnail", "display" or "video", or None if it has not been made.

    A flagged item's path is one that only managers can open, to review it.
    """
    rendition = Rendition[rendition.partition(".")[0].upper()]
    if rendition not in renditions_of(item):
        return None
    return reverse("api:rendition" if item.is_shown else "api:flagged-rendition", args=[item.pk, rendition.value])


def original_url(item: Item) -> str | None:
    """The path of the untouched file, which only managers and the sender can open."""
    return reverse("api:original", args=[item.pk]) if item.original else None
