"""Finding pictures by what they show."""

from functools import lru_cache
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.expressions import RawSQL
from pgvector import HalfVector
from pgvector.django import MaxInnerProduct

from core.planning import in_index_order
from core.rows import id_list
from media.models import Features, Item

# Up to this many pictures, comparing them all is as quick as the index, and exact.
MOST_COMPARED = 1000
# The candidates that the index keeps in a first and a second walk. Texts lie away from all pictures, and need more.
PICTURE_BREADTHS = (300, 1000)
TEXT_BREADTHS = (600, 1000)
MARGIN = 100

Match = tuple[int, float]  # an item's id, and its cosine to what was sought


def search_photos(items: QuerySet[Item], text: str, count: int = 50) -> list[Item]:
    """The photos and videos among `items` that best fit a text such as "boat on a road", each with its `similarity`."""
    matches = nearest_pictures(items, embed_query(" ".join(text.lower().split())), count, is_text=True)
    found: dict[int, Any] = items.in_bulk([pk for pk, _ in matches])
    for pk, similarity in matches:
        if pk in found:
            found[pk].similarity = similarity
    return [found[pk] for pk, _ in matches if pk in found]


def nearest_pictures(items: QuerySet[Item], vector: HalfVector, count: int, *, is_text: bool = False) -> list[Match]:
    """The `count` pictures among `items` that are nearest to a unit vector, nearest first."""
    pictures = items.exclude(kind=Item.Kind.MESSAGE).order_by()
    few = list(pictures.values_list("pk", flat=True)[: MOST_COMPARED + 1])
    if len(few) <= MOST_COMPARED:
        return similarities(id_list(few), vector)[:count]
    # The index is unreliable towards the end of its candidates, so those wanted must lie well before it.
    enough = count + min(4 * count, MARGIN)
    for breadth in TEXT_BREADTHS if is_text else PICTURE_BREADTHS:
        if len(matches := _walk_index(pictures, vector, enough, breadth)) == enough:
            return matches[:count]
    return similarities(pictures.values("pk"), vector)[:count]  # the filter's pictures are few, or all far away


def similarities(item_ids: RawSQL | QuerySet, vector: HalfVector) -> list[Match]:
    """Every one of these items that has a picture, nearest first."""
    return _best_first(_distances(Features.objects.filter(pk__in=item_ids), vector))


def _walk_index(pictures: QuerySet[Item], vector: HalfVector, count: int, breadth: int) -> list[Match]:
    features = Features.objects.filter(Exists(pictures.filter(pk=OuterRef("pk"))))
    with in_index_order(hnsw__ef_search=breadth):
        return _best_first(_distances(features, vector).order_by("distance")[:count])


def _distances(features: QuerySet[Features], vector: HalfVector) -> QuerySet:
    features = features.filter(picture__isnull=False)
    return features.annotate(distance=MaxInnerProduct("picture", vector)).values_list("pk", "distance")


def _best_first(distances: QuerySet) -> list[Match]:
    return [(pk, -distance) for pk, distance in sorted(distances, key=lambda row: (row[1], row[0]))]


@lru_cache(maxsize=256)
def embed_query(text: str) -> HalfVector:
    from media.siglip import embed_texts

    return HalfVector(embed_texts([text])[0])
