"""A user's own thumbs. A vote on one copy of a picture shows on all of them."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import QuerySet

from feedback.models import PhotoVote, ReportVote
from media.models import Item
from reports.models import Report


def own_report_votes(user: User, report: Report, items: Sequence[Item]) -> dict[int, int]:
    """1, -1 or 0, by item id."""
    return _by_item(ReportVote.objects.filter(user=user, report=report), items)


def own_photo_votes(user: User, anchor: Item, items: Sequence[Item]) -> dict[int, int]:
    """1, -1 or 0, by item id."""
    return _by_item(PhotoVote.objects.filter(user=user, anchor__in=list(copies_of([anchor]))), items)


def copies_of(items: Sequence[Item]) -> dict[int, int]:
    """For these items and all their near-duplicates, the id of the copy that is shown."""
    shown = {item.duplicate_of_id or item.pk for item in items}
    others = Item.objects.filter(duplicate_of__in=shown).values_list("pk", "duplicate_of")
    return {item.pk: item.duplicate_of_id or item.pk for item in items} | {pk: pk for pk in shown} | dict(others)


def _by_item(votes: QuerySet, items: Sequence[Item]) -> dict[int, int]:
    copies = copies_of(items)
    said = {copies[pk]: value for pk, value in votes.filter(item__in=list(copies)).values_list("item", "value")}
    return {item.pk: said.get(copies[item.pk], 0) for item in items}
