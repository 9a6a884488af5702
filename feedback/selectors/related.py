"""A photo's related photos: its row of the MMM's matrix A."""

import heapq
from typing import Any

from django.db.models import QuerySet, Sum
from django.db.models.functions import Coalesce

from feedback import mmm
from feedback.models import Affinity
from feedback.selectors.votes import copies_of
from media.models import Features, Item
from media.selectors import distinct_items, shown_items
from media.selectors.search import nearest_pictures, similarities

MOST_VOTED = 300  # of the pairs that votes have touched, the best liked that are weighed


def related_photos(anchor: Item, count: int = 20, *, among: QuerySet[Item] | None = None) -> list[Item]:
    """Best first, each with its `similarity`, `affinity` and `probability`. `among` narrows the incident's pictures."""
    vector = Features.objects.filter(pk=anchor.pk).values_list("picture", flat=True).first()
    if vector is None:
        return []
    copies = list(copies_of([anchor]))
    items = distinct_items(shown_items(anchor.incident_id) if among is None else among).exclude(pk__in=copies)
    counts = _counts(copies)
    # A pair with no votes ranks by likeness alone, so the nearest hold every such pair that can make the list.
    disliked = sum(negative > 0 for _, negative in counts.values())
    cosines = dict(nearest_pictures(items, vector, count + min(disliked, MOST_VOTED)))
    liked = [pk for pk, (positive, _) in counts.items() if positive and pk not in cosines]
    if liked := heapq.nlargest(MOST_VOTED, liked, key=lambda pk: mmm.affinity(0.5, *counts[pk])):
        cosines.update(similarities(items.filter(pk__in=liked).values("pk"), vector))
    affinities = {pk: mmm.affinity(mmm.prior(cosine), *counts.get(pk, (0, 0))) for pk, cosine in cosines.items()}
    best = sorted(affinities, key=lambda pk: (-affinities[pk], pk))[:count]
    found: dict[int, Any] = items.in_bulk(best)
    photos = [found[pk] for pk in best if pk in found]
    for photo, probability in zip(photos, mmm.transition_row([affinities[photo.pk] for photo in photos]), strict=True):
        photo.similarity, photo.affinity, photo.probability = cosines[photo.pk], affinities[photo.pk], probability
    return photos


def _counts(anchor_copies: list[int]) -> dict[int, tuple[int, int]]:
    """The anchor's row of AF+ and AF-, by the copy that is shown."""
    cells = Affinity.objects.filter(first__in=anchor_copies)
    sums = cells.values_list(Coalesce("second__duplicate_of", "second")).annotate(Sum("positive"), Sum("negative"))
    return {pk: (positive, negative) for pk, positive, negative in sums}
