"""Issuing updates in the order of their own times, whatever the order in which they arrived."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain

import numpy as np
from django.db.models import Max, Min, QuerySet

from briefings.models import Update
from briefings.updates.timeline import MEMORY, Sentence, Timeline
from core.locks import lock

ORDER = ("at", "-salience", "text", "id")
READ = ("pk", "is_issued", "at", "text", "vector", "salience", "facts")


def decide(incident_id: int) -> None:
    """A late sentence that is no update changes nothing. One that is makes everything after it be decided again."""
    lock("updates", incident_id)
    rows = Update.objects.filter(incident=incident_id)
    undecided = rows.filter(is_decided=False)
    first, last = undecided.aggregate(Min("at"), Max("at")).values()
    if first is None:
        return
    telling = (undecided | rows.filter(is_issued=True)).filter(at__lte=last)
    reversals = _reversals(rows, telling, first)
    if earliest := next(reversals, None):
        # With nothing decided after it, the first pass has already seen every sentence that matters.
        if rows.filter(at__gte=earliest[2], is_decided=True).exists():
            changes = list(_reversals(rows, rows, earliest[2]))
        else:
            changes = list(chain([earliest], reversals))
        for is_issued in (True, False):
            rows.filter(pk__in=[pk for pk, issued, _ in changes if issued == is_issued]).update(is_issued=is_issued)
    undecided.update(is_decided=True)


def _reversals(
    rows: QuerySet[Update], offered: QuerySet[Update], since: datetime
) -> Iterator[tuple[int, bool, datetime]]:
    """Offer those from `since` on to the timeline as it stood then, and yield each whose decision changes."""
    timeline = Timeline()
    remembered = rows.filter(is_issued=True, at__lt=since).order_by(*ORDER).reverse()[:MEMORY]
    for _, _, *parts in reversed(list(remembered.values_list(*READ))):
        timeline.remember(_sentence(*parts))
    for pk, was_issued, *parts in offered.filter(at__gte=since).order_by(*ORDER).values_list(*READ).iterator():
        if timeline.offer(_sentence(*parts)) != was_issued:
            yield pk, not was_issued, parts[0]


def _sentence(at: datetime, text: str, vector: bytes, salience: float, facts: list[str]) -> Sentence:
    return Sentence(text, np.frombuffer(vector, np.float16), salience, at.timestamp() / 3600, facts)
