"""How many items each value of a filter would give."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Count, QuerySet, Sum

from incidents.models import Incident
from media.models import Item, Tally
from media.selectors.filters import ItemFilter, filter_items, with_descendants
from media.selectors.items import distinct_items, shown_items
from vocabulary.models import Place, Subject
from vocabulary.terms.tree import ancestors

# Words and times have no running totals, so counting them stops here.
MOST_COUNTED = 2000
MOST_PLACES = 100

Group = tuple[list[int], list[int], str, int]  # items with the same places, subjects and kind, and their number


@dataclass(frozen=True)
class Counts:
    """Each factor is counted under the other factors' choices, so that picking one more value widens the list."""

    total: int
    places: list[tuple[Place, int]]  # the commonest, and those chosen
    subjects: list[tuple[Subject, int]]
    kinds: dict[str, int]
    is_exact: bool  # if not, each number is "at least"


def count_items(incident: Incident, wanted: ItemFilter, *, among: QuerySet[Item] | None = None) -> Counts:
    """Counts the incident's items, each picture once, or else only those `among`."""
    if among is None and not (wanted.keywords or wanted.since or wanted.until):
        tallies = Tally.objects.filter(incident=incident).values_list("place_ids", "subject_ids", "kind")
        return _summed(tallies.annotate(number=Sum("items")), wanted, is_exact=True)
    items = distinct_items(shown_items(incident)) if among is None else among
    unfaceted = filter_items(items, replace(wanted, places=(), subjects=(), kinds=()))
    groups = _grouped(unfaceted)
    is_exact = sum(group[3] for group in groups) < MOST_COUNTED
    if not is_exact and (wanted.places or wanted.subjects or wanted.kinds):
        groups = _grouped(filter_items(items, wanted))  # spend the allowance on what was asked for
    return _summed(groups, wanted, is_exact)


def _grouped(items: QuerySet[Item]) -> list[Any]:
    some = Item.objects.filter(pk__in=items.order_by("-id").values("pk")[:MOST_COUNTED])
    return list(some.values_list("place_ids", "subject_ids", "kind").annotate(number=Count("pk")))


def _summed(groups: Iterable[Group], wanted: ItemFilter, is_exact: bool) -> Counts:
    subjects = Subject.objects.only("slug", "name", "parent").in_bulk()
    above = ancestors((subject.pk, subject.parent_id) for subject in subjects.values())
    chosen_places, chosen_subjects = set(wanted.places), set(wanted.subjects and with_descendants(wanted.subjects))
    by_place, by_subject, by_kind = Counter[int](), Counter[int](), Counter[str]()
    for place_ids, subject_ids, kind, number in groups:
        in_place = not wanted.places or not chosen_places.isdisjoint(place_ids)
        on_subject = not wanted.subjects or not chosen_subjects.isdisjoint(subject_ids)
        of_kind = not wanted.kinds or kind in wanted.kinds
        if on_subject and of_kind:
            for pk in set(place_ids):
                by_place[pk] += number
        if in_place and of_kind:
            for pk in {wider for own in subject_ids if own in above for wider in (own, *above[own])}:
                by_subject[pk] += number
        if in_place and on_subject:
            by_kind[kind] += number
    listed = {pk for pk, _ in (+by_place).most_common(MOST_PLACES)} | chosen_places
    places = [(place, by_place[place.pk]) for place in Place.objects.filter(pk__in=listed)]
    return Counts(
        total=sum(number for kind, number in by_kind.items() if not wanted.kinds or kind in wanted.kinds),
        places=sorted(places, key=lambda pair: (-pair[1], pair[0].name)),
        subjects=[(one, by_subject[pk]) for pk, one in subjects.items() if by_subject[pk] or pk in wanted.subjects],
        kinds=dict(+by_kind),
        is_exact=is_exact,
    )
