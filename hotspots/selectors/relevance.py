"""Zoppi's labels on any set of items. They order items and never hide one."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Case, F, Q, QuerySet, Value, When

from hotspots.relevance.settings import Label, Settings
from media.models import Item
from subjects.models import Subject

UNKNOWN_SEVERITY = 0.3


@dataclass(frozen=True, slots=True)
class LabelledItem:
    item_id: int
    label: Label
    group: int | None  # its relevant set, numbered from 1 by falling severity
    severity: float


@dataclass(frozen=True)
class Relevance:
    items: list[LabelledItem]  # every item, in the order to show them
    outcome: str
    alpha: float | None  # the threshold that succeeded


def with_severity(items: QuerySet[Item]) -> QuerySet[Item]:
    """Adds `weight`: the item's own severity, else 1 if it is urgent, else that of its most severe subject."""
    subjects = Subject.objects.order_by("-severity").values_list("pk", "severity")
    weight = Case(
        When(severity__isnull=False, then=F("severity")),
        When(urgent=True, then=Value(1.0)),
        *(When(subject_ids__contains=[pk], then=Value(severity)) for pk, severity in subjects),
        default=Value(UNKNOWN_SEVERITY),
    )
    return items.annotate(weight=weight)


def label_relevance(items: QuerySet[Item], settings: Settings) -> Relevance:
    """Near-duplicates count once, and share their label."""
    from hotspots.relevance.labelling import RelevanceLabeller
    from hotspots.selectors.item_sets import as_events

    events = as_events(with_severity(items), "weight")
    fitted = RelevanceLabeller(settings).fit(events.coordinates, events.values)
    copies = defaultdict(list)
    for pk, row in events.row_of.items():
        copies[row].append(pk)
    labelled = [
        LabelledItem(pk, fitted.labels_[row], int(fitted.groups_[row]) or None, events.values[row])
        for row in fitted.order_.tolist()
        for pk in copies[row]
    ]
    return Relevance(labelled, fitted.outcome_.value, fitted.alpha_)


def wrong_items(items: QuerySet[Item]) -> QuerySet[Item]:
    """Those that fail the integrity check. Intake stores an impossible position or time as none."""
    return items.filter(Q(lat=None) | Q(taken_at=None), Item.shown_if(), duplicate_of=None)
