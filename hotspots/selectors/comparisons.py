"""How far the five sub-event methods agree with one of them, or with groups that people made."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from core.errors import Refused
from hotspots.clustering.settings import Method
from hotspots.selectors.clusterings import subevent_numbers
from media.models import Item
from media.selectors import distinct_items


@dataclass(frozen=True)
class Comparison:
    method: Method
    items: int
    subevents: int
    ungrouped: int
    adjusted_rand: float
    nmi: float
    purity: float
    entropy: float


def compare_methods(items: QuerySet[Item], against: Method | None, column: str | None) -> list[Comparison]:
    """The reference is an imported table's `column`, on the items that have it, or else a method, by default ONLINE."""
    from hotspots.clustering import indices

    if against and column:
        raise Refused("give a method to compare against or a column, not both", field="column")
    ids = list(distinct_items(items).values_list("pk", flat=True))
    known = _column_values(items, column) if column else None
    found = {method: subevent_numbers(items, method) for method in Method}
    ids = [pk for pk in ids if known is None or pk in known]
    if not ids:
        return []
    reference = indices.each_alone(_numbered(known or found[against or Method.ONLINE], ids))
    comparisons = []
    for method, number_of in found.items():
        numbers = _numbered(number_of, ids)
        scores = (measure(reference, indices.each_alone(numbers)) for measure in indices.AGREEMENTS)
        counts = len(ids), max(numbers) + 1, numbers.count(-1)
        comparisons.append(Comparison(method, *counts, *(round(score, 4) for score in scores)))
    return comparisons


def _column_values(items: QuerySet[Item], column: str) -> dict[int, str]:
    values = {
        pk: str(value).strip()
        for pk, extra in items.values_list("pk", "extra").iterator()
        for name, value in extra.items()
        if name.casefold() == column.casefold() and value is not None and str(value).strip()
    }
    if not values:
        raise Refused(f"no item has a value in a further column called {column!r}", field="column")
    return values


def _numbered(group_of: Mapping[int, Hashable], ids: list[int]) -> list[int]:
    """Groups from 0, and -1 for an item in none."""
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(group_of[pk], len(numbers)) if pk in group_of else -1 for pk in ids]
