"""Finding pictures by what they show."""

from functools import lru_cache
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.expressions import RawSQL
from pgvector import HalfVector
from pgvector.django import MaxInnerProduct

from core.rows import id_list
from media.models import Features, Item

# Up to this many pictures, comparing them all is as quick as the index, and exact.
MOST_COMPARED = 1000
# The index keeps this many candidates while it walks. Texts lie away from all pictures, so they need a wide walk.
BREADTH = 200
MOST_VISITED = 50_000

Match = tuple[int, float]  # an item's id, and its cosine to what was sought


def search_photos(items: QuerySet[Item], text: str, count: int = 50) -> list[Item]:
    """The photos and videos among `items` that best fit a text such as "boat on a road", each with its `similarity`."""
    matches = nearest_pictures(items, embed_query(" ".join(text.lower().split())), count)
    found: dict[int, Any] = items.in_bulk([pk for pk, _ in matches])
    for pk, similarity in matches:
        if pk in found:
            found[pk].similarity = similarity
    return [found[pk] for pk, _ in matches if pk in found]


def nearest_pictures(items: QuerySet[Item], vector: HalfVector, count: int) -> list[Match]:
    """The `count` pictures among `items` that are nearest to a unit vector, nearest first."""
    pictures = items.exclude(kind=Item.Kind.MESSAGE).order_by()
    few = list(pictures.values_list("pk", flat=True)[: MOST_COMPARED + 1])
    if len(few) <= MOST_COMPARED:
        return similarities(id_list(few), vector)[:count]
    matches = _walk_index(pictures, vector, count)
    # The walk gives up when the filter's pictures all lie far from the vector.
    return matches if len(matches) == count else similarities(pictures.values("pk"), vector)[:count]


def similarities(item_ids: RawSQL | QuerySet, vector: HalfVector) -> list[Match]:
    """Every one of these items that has a picture, nearest first."""
    return _best_first(_distances(Features.objects.filter(pk__in=item_ids), vector))


@transaction.atomic
def _walk_index(pictures: QuerySet[Item], vector: HalfVector, count: int) -> list[Match]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = %s; "
            "SET LOCAL hnsw.max_scan_tuples = %s; SET LOCAL hnsw.scan_mem_multiplier = 4; "
            "SET LOCAL enable_sort = off",  # the planner takes no account of the cost of fetching vectors
            [BREADTH, MOST_VISITED],
        )
    features = Features.objects.filter(Exists(pictures.filter(pk=OuterRef("pk"))))
    # The order is relaxed, so ask for more and keep the best.
    return _best_first(_distances(features, vector).order_by("distance")[: count * 2])[:count]


def _distances(features: QuerySet[Features], vector: HalfVector) -> QuerySet:
    features = features.filter(picture__isnull=False)
    return features.annotate(distance=MaxInnerProduct("picture", vector)).values_list("pk", "distance")


def _best_first(distances: QuerySet) -> list[Match]:
    return [(pk, -distance) for pk, distance in sorted(distances, key=lambda row: (row[1], row[0]))]


@lru_cache(maxsize=256)
def embed_query(text: str) -> HalfVector:
    from media.siglip import embed_texts

    return HalfVector(embed_texts([text])[0])
