"""A report as the reader lays it out: each passage with its claims, and each claim with its photos."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from console.highlighting import Piece, pieces
from feedback.selectors import own_report_votes
from reports.models import Claim, Link, Passage, Report
from reports.selectors import matching_passages, report_claims, report_mentions, top_photos

PHOTOS_FOR_A_CLAIM = 3
ON_THE_FIRST_SCREEN = 1200  # characters
WHY_NO_PHOTO = {
    Claim.Stance.STATED: "whole area",
    Claim.Stance.DENIED: "denied",
    Claim.Stance.FORECAST: "forecast",
    Claim.Stance.HISTORICAL: "earlier event",
    Claim.Stance.ENDED: "over",
}
NO_PHOTO_YET = "no photo yet"

Voted = tuple[Link, int]  # with the reader's own vote


@dataclass
class Row:
    passage: Passage
    pieces: list[Piece]
    backed: list[tuple[Claim, list[Voted]]] = field(default_factory=list)
    unbacked: dict[tuple[str, str], list[Claim]] = field(default_factory=dict)  # by subject, and why it has no photo


def best_passages(reports: Sequence[Report], query: str) -> dict[int, Passage]:
    """What to quote from each report that a search found, by its id, in one query."""
    each = (matching_passages(report, query)[:1] for report in reports)
    return {passage.report_id: passage for passage in Passage.objects.none().union(*each, all=True)}


def rows_of(report: Report, passages: Sequence[Passage], user: User) -> list[Row]:
    mentions = defaultdict(list)
    for mention in report_mentions(report).filter(passage__in=passages):
        mentions[mention.passage_id].append(mention)
    rows = {passage.pk: Row(passage, pieces(passage.text, mentions[passage.pk])) for passage in passages}
    claims = list(report_claims(report).filter(passage__in=passages))
    photos = top_photos(claims, PHOTOS_FOR_A_CLAIM)
    votes = own_report_votes(user, report, [link.item for links in photos.values() for link in links])
    for claim in claims:
        row = rows[claim.passage_id or 0]
        if links := photos[claim.pk]:
            row.backed.append((claim, [(link, votes[link.item_id]) for link in links]))
        else:
            why = NO_PHOTO_YET if claim.takes_evidence else WHY_NO_PHOTO[Claim.Stance(claim.stance)]
            row.unbacked.setdefault((claim.subject.name, why), []).append(claim)
    return list(rows.values())


def shortcuts(rows: Sequence[Row]) -> list[tuple[Claim, Link]]:
    """Each thing that has a photo, with its best one, for the top of a report too long to see them in at once."""
    if sum(len(row.passage.text) for row in rows) <= ON_THE_FIRST_SCREEN:
        return []
    first: dict[tuple[int, int], tuple[Claim, Link]] = {}
    for claim, links in (backed for row in rows for backed in row.backed):
        first.setdefault((claim.place_id, claim.subject_id), (claim, links[0][0]))
    return list(first.values())
