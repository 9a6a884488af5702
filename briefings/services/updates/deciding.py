"""Issuing updates in the order of their own times, whatever the order in which they arrived."""

from collections.abc import Iterator
from datetime import datetime

import numpy as np
from django.db.models import Max, Min, QuerySet

from briefings.models import Update
from briefings.updates.timeline import MEMORY, RECENT, Sentence, Timeline
from core.locks import lock

ORDER = ("at", "-salience", "text", "id")
READ = ("at", "text", "vector", "salience", "facts")


def decide(incident_id: int) -> None:
    """A late sentence has the next `RECENT` decided again. If any decision changes, so is everything after it."""
    lock("updates", incident_id)
    rows = Update.objects.filter(incident=incident_id)
    undecided = rows.filter(is_decided=False)
    first, last = undecided.aggregate(Min("at"), Max("at")).values()
    if first is None:
        return
    changes = list(_reversals(rows, first, last))
    for is_issued in (True, False):
        rows.filter(pk__in=[pk for pk, issued in changes if issued == is_issued]).update(is_issued=is_issued)
    undecided.update(is_decided=True)


def _reversals(rows: QuerySet[Update], first: datetime, last: datetime) -> Iterator[tuple[int, bool]]:
    """Offer those from `first` on to the timeline as it stood then, and yield each whose decision changes."""
    earlier = rows.filter(at__lt=first).order_by(*ORDER).reverse()
    remembered = list(earlier.filter(is_issued=True).values_list(*READ)[:MEMORY])
    recent = list(earlier.values_list("vector", flat=True)[:RECENT])
    timeline = Timeline((_sentence(*parts) for parts in reversed(remembered)), map(_vector, reversed(recent)))
    has_changed, since_last = False, 0
    later = rows.filter(at__gte=first).order_by(*ORDER).values_list("pk", "is_issued", *READ)
    for pk, was_issued, *parts in later.iterator(4 * RECENT):
        since_last += parts[0] > last
        if since_last > RECENT and not has_changed:
            return
        if timeline.offer(_sentence(*parts)) != was_issued:
            has_changed = True
            yield pk, not was_issued


def _sentence(at: datetime, text: str, vector: bytes, salience: float, facts: list[str]) -> Sentence:
    return Sentence(text, _vector(vector), salience, at.timestamp() / 3600, facts)


def _vector(stored: bytes | memoryview) -> np.ndarray:
    return np.frombuffer(stored, np.float16).astype(np.float64)
