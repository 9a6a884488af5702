"""People's labels, and the pictures that most need one."""

from collections.abc import Sequence

import numpy as np
from django.db.models import Count, Q, QuerySet

from media.estimators.reviewing import most_informative
from media.models import Features, Item, Source
from subjects.models import Subject

QUEUE_LENGTH = 480


def pictures() -> QuerySet[Item]:
    """Analysed photos and videos of all incidents, for admins. Flagged ones are left out."""
    return Item.objects.shown().filter(status=Item.Status.READY, features__picture__isnull=False)


def training_items() -> QuerySet[Item]:
    """A label of further subjects alone doesn't say what the main one is, so it teaches nothing."""
    labelled = Item.objects.shown().filter(subject_source=Source.PERSON, incident__is_exercise=False)
    return labelled.filter(Q(subject__is_further=False) | Q(subject_ids=[]), features__picture__isnull=False)


def denied_items(subject: Subject) -> QuerySet[Item]:
    """Examples of what a further subject is not, such as those that a manager closed as "not a call"."""
    denied = Item.objects.shown().filter(denied_subject_ids__contains=[subject.pk], incident__is_exercise=False)
    return denied.exclude(subject_ids__contains=[subject.pk])


def label_counts() -> dict[int | None, int]:
    """By subject; None counts the pictures labelled as showing none."""
    return dict(training_items().values_list("subject").annotate(Count("pk")).order_by())


def review_queue(items: QuerySet[Item]) -> Sequence[int]:
    """The ids of the unlabelled pictures that would teach the most, best first."""
    unlabelled = items.exclude(subject_source=Source.PERSON).filter(duplicate_of=None).order_by("confidence", "-pk")
    doubtful = dict(unlabelled.values_list("pk", "confidence")[:QUEUE_LENGTH])
    if not doubtful:
        return []
    stored = Features.objects.filter(item__in=doubtful).order_by("pk").values_list("item", "picture")
    ids, vectors = zip(*stored, strict=True)
    confidence = np.array([doubtful[pk] or 0 for pk in ids])
    return [ids[row] for row in most_informative(confidence, np.array(vectors, np.float32))]
