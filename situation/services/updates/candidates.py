"""The salient sentences of messages, captions and reports."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np
from django.db.models import Q

from core import limits
from core.jobs import announce
from core.locks import lock
from media.models import Features, Item, Source
from media.selectors import shown_items
from reports.models import Passage, Report
from situation.events import CANDIDATES_CHANGED
from situation.models import Update
from situation.periods import report_time
from situation.updates.salience import FIRST_HAND, SALIENT, Salience, general_salience
from situation.updates.splitting import message_sentences, sentences
from vocabulary.sentences import embed

PROSE = [Passage.Kind.PARAGRAPH, Passage.Kind.LIST_ITEM]


def read_items(incident_id: int, item_ids: list[int]) -> None:
    items = shown_items(incident_id).filter(pk__in=item_ids, status=Item.Status.READY).exclude(caption="")
    stored = dict(Features.objects.filter(item__in=item_ids).exclude(caption=None).values_list("item", "caption"))
    found = []
    for item in items.only("caption", "kind", "sender", "position_source", "taken_at", "received_at"):
        on_the_spot = item.sender_id or item.has_picture or item.position_source not in (Source.UNKNOWN, Source.MACHINE)
        for start, text in message_sentences(item.caption):
            at = item.taken_at or item.received_at
            row = Update(item_id=item.pk, start=start, text=text, at=at, is_dated=item.taken_at is not None)
            vector = np.array(stored[item.pk]) if text == item.caption and item.pk in stored else embed([text])[0]
            found.append(_judged(row, vector, FIRST_HAND * bool(on_the_spot)))
    _replace(incident_id, Q(item__in=item_ids), found)


def read_reports(incident_id: int, report_ids: list[int]) -> None:
    found = []
    for report in Report.objects.filter(pk__in=report_ids).annotate(at=report_time()).defer("text"):
        if report.is_analysed and report.is_in_force:
            for page, start, text in islice(_report_sentences(report), limits.REPORT_SENTENCES_JUDGED):
                is_dated = report.issued_at is not None
                row = Update(report_id=report.pk, start=start, page=page, text=text, at=report.at, is_dated=is_dated)
                found.append(_judged(row, embed([text])[0], 0))
    _replace(incident_id, Q(report__in=report_ids), found)


def _report_sentences(report: Report) -> Iterator[tuple[int | None, int, str]]:
    for page, offset, passage in report.passages.filter(kind__in=PROSE).values_list("page", "start", "text"):
        for start, text in sentences(passage):
            yield page, offset + start, text


def _judged(row: Update, vector: np.ndarray, bonus: float) -> Update:
    vector = vector.astype(np.float16)
    row.vector = vector.tobytes()
    row.salience = float(_salience().decision_function(vector[None], [row.text], [row.at.year])[0]) + bonus
    return row


@cache
def _salience() -> Salience:
    return general_salience(embed)


def _replace(incident_id: int, sources: Q, found: list[Update]) -> None:
    """Rows that are unchanged keep their ids and their decisions."""
    lock("updates", incident_id)
    rows = Update.objects.filter(incident=incident_id)
    old = {_identity(row): row for row in rows.filter(sources).defer("vector")}
    new = [row for row in found if row.salience > SALIENT and old.pop(_identity(row), None) is None]
    for row in new:
        row.incident_id = incident_id
    rows.filter(pk__in=[row.pk for row in old.values()]).delete()
    if retracted := [row.at for row in old.values() if row.is_issued]:
        rows.filter(at__gte=min(retracted), is_decided=True).update(is_decided=False)
    Update.objects.bulk_create(new, batch_size=2000)
    if new or retracted:
        announce(CANDIDATES_CHANGED, incident_id)


def _identity(row: Update) -> tuple[object, ...]:
    return row.item_id, row.report_id, row.start, row.page, row.text, row.at, row.is_dated, row.salience
