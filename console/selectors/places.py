"""Places as people are offered them."""

from media.models import Item
from places.models import Place


def with_surroundings(places: list[Place]) -> list[tuple[Place, str]]:
    """Each with what tells it from its namesakes: "Collier County, Florida, United States"."""
    from places.selectors import full_names

    names = full_names(places)
    offered = []
    for place, name in zip(places, names, strict=True):
        position = f" ({place.lat:.4f}, {place.lon:.4f})" if names.count(name) > 1 else ""
        offered.append((place, name.removeprefix(place.name).lstrip(", ") + position))
    return offered


def choices_of(item: Item) -> list[tuple[Place, str]]:
    """The answers to the question of where it is, if there is one."""
    rows = Place.objects.in_bulk(item.place_choices)
    return with_surroundings([rows[pk] for pk in item.place_choices if pk in rows]) if rows else []
