"""Keeping AF+ and AF- equal to what the current votes give."""

from collections import Counter, defaultdict

from django.db import connection, transaction

from core.locks import lock
from feedback import mmm
from feedback.models import Affinity, PhotoVote
from incidents.models import Incident

ADD = """
MERGE INTO feedback_affinity cell
USING unnest(%s::bigint[], %s::bigint[], %s::int[], %s::int[]) AS change (first_id, second_id, positive, negative)
ON (cell.first_id, cell.second_id) = (change.first_id, change.second_id)
WHEN MATCHED AND cell.positive + change.positive = 0 AND cell.negative + change.negative = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET positive = cell.positive + change.positive, negative = cell.negative + change.negative
WHEN NOT MATCHED THEN INSERT (first_id, second_id, positive, negative)
    VALUES (change.first_id, change.second_id, change.positive, change.negative)
"""


def lock_affinities(incident_id: int) -> None:
    lock("affinities", incident_id)


def replace_pattern(anchor_id: int, before: mmm.Pattern, after: mmm.Pattern) -> None:
    """One user's votes for one anchor have changed. The caller holds the lock."""
    positive, negative = mmm.count_pairs([(anchor_id, after)])
    positive.subtract(mmm.positive_pairs(anchor_id, before))
    negative.subtract(mmm.negative_pairs(anchor_id, before))
    _add(positive, negative)


@transaction.atomic
def rebuild_affinities(incident: Incident) -> None:
    """The paper's off-line training: count everything again from the votes."""
    lock_affinities(incident.pk)
    patterns: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    votes = PhotoVote.objects.filter(anchor__incident=incident)
    for anchor, user, item, value in votes.values_list("anchor", "user", "item", "value"):
        patterns[anchor, user][item] = value
    Affinity.objects.filter(first__incident=incident).delete()
    _add(*mmm.count_pairs((anchor, pattern) for (anchor, _), pattern in patterns.items()))


def _add(positive: Counter[mmm.Pair], negative: Counter[mmm.Pair]) -> None:
    changes = [(*pair, positive[pair], negative[pair]) for pair in {*positive, *negative}]
    if changes := [change for change in changes if any(change[2:])]:
        with connection.cursor() as cursor:
            cursor.execute(ADD, [list(column) for column in zip(*changes, strict=True)])
