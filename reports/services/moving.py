"""Taking what people decided along to a report's new passages."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.locks import lock
from core.rows import update_rows
from reports.anchoring import Span, Words, find_again
from reports.models import Claim, Figure, Report
from reports.services.linking import lock_links


@contextmanager
def decisions_moved(report: Report) -> Iterator[None]:
    """Put round the replacing of the passages. A row whose words are gone is kept, with no passage."""
    old = dict(report.passages.values_list("pk", "text"))
    if not old:
        yield
        return
    lock_links(report.incident_id)
    lock("figures", report.incident_id)
    figures = list(Figure.objects.filter(Figure.DECIDED, report=report, passage__isnull=False))
    claims = list(Claim.with_struck.filter(Claim.DECIDED, report=report, passage__isnull=False))
    yield
    if figures or claims:
        _move([*figures, *claims], old, dict(report.passages.values_list("pk", "text")))
        update_rows(figures, ["passage", "start", "end"])
        update_rows(claims, ["passage", "start", "end"])


def _move(rows: list[Figure | Claim], old: dict[int, str], new: dict[int, str]) -> None:
    index_of, new_ids = {pk: index for index, pk in enumerate(old)}, list(new)
    old_words, new_words = Words(list(old.values())), Words(list(new.values()))
    for row in rows:
        found = find_again(Span(index_of[row.passage_id or 0], row.start, row.end), old_words, new_words)
        row.passage_id = new_ids[found.passage] if found else None
        if found:
            row.start, row.end = found.start, found.end
