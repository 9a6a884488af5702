"""Reading links. Flagged items, rejected pairs and withdrawn alerts are left out at once, before any job has run."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import F, QuerySet, Window
from django.db.models.functions import Coalesce, RowNumber

from incidents.models import Incident
from media.models import Item
from reports.models import Claim, Link, Report

BEST_FIRST = ("-rank", "item_id", "claim_id")
PICTURE = Coalesce("item__duplicate_of_id", "item_id")  # the same for all near-duplicates


def live_links() -> QuerySet[Link]:
    """Every link that counts, unfolded and unordered, to filter or count further."""
    links = Link.objects.filter(item__hidden=False, report__standing=Report.Standing.CURRENT)
    return links.exclude(state=Link.State.REJECTED)


def photo_links() -> QuerySet[Link]:
    """The live links of photos and videos. A message is never "a photo"."""
    return live_links().exclude(item__kind=Item.Kind.MESSAGE)


def incident_links(incident: Incident) -> QuerySet[Link]:
    """All of an incident's links, one for each claim and item, with every copy of a picture."""
    return with_reasons(live_links().filter(report__incident=incident)).order_by("report_id", *BEST_FIRST)


def report_links(report: Report, *, among: QuerySet[Link] | None = None) -> QuerySet[Link]:
    """A report's items, best first, each through its best claim and with near-duplicates folded.

    To narrow by place or subject, pass a filtered `live_links()` as `among`: filtering afterwards would miss
    an item whose best claim is another.
    """
    links = (live_links() if among is None else among).filter(report=report)
    return with_reasons(_folded(links)).order_by(*BEST_FIRST)


def item_links(item: Item) -> QuerySet[Link]:
    """The reports that an item is evidence for, best first, each through its best claim."""
    return with_reasons(_folded(live_links().filter(item=item), "report_id")).order_by(*BEST_FIRST)


def rejected_links(report: Report) -> QuerySet[Link]:
    """What a manager may undo."""
    links = Link.objects.filter(report=report, state=Link.State.REJECTED, item__hidden=False)
    return with_reasons(_folded(links)).order_by(*BEST_FIRST)


def claim_links(claim: Claim, *, photos_only: bool = True) -> QuerySet[Link]:
    """A claim's photos, best first, with near-duplicates folded."""
    links = photo_links() if photos_only else live_links()
    return with_reasons(_folded(links.filter(claim=claim))).order_by(*BEST_FIRST)


def top_photos(claims: Iterable[Claim], count: int = 3) -> dict[int, list[Link]]:
    """The best few photos of each claim, by its id, in one query."""
    top: dict[int, list[Link]] = {claim.pk: [] for claim in claims}
    links = _folded(photo_links().filter(claim__in=list(top)), "claim_id")
    for link in with_reasons(_first_of_each(links, ["claim_id"], BEST_FIRST, count)).order_by(*BEST_FIRST):
        top[link.claim_id or 0].append(link)
    return top


def latest_photos(reports: Iterable[Report], count: int = 3) -> dict[int, list[Link]]:
    """Each report's latest few photos, all of different subjects, by the report's id, in one query."""
    latest: dict[int, list[Link]] = {report.pk: [] for report in reports}
    latest_first = [F("item__taken_at").desc(nulls_last=True), F("rank").desc(), F("item_id").desc()]
    links = photo_links().filter(report__in=list(latest), votes__gte=0)
    each_subject = _first_of_each(links, ["report_id", "item__subject_id"], latest_first)
    seen = set()
    for link in with_reasons(each_subject).order_by(*latest_first):
        picture = link.report_id, link.item.duplicate_of_id or link.item_id
        if len(latest[link.report_id]) < count and picture not in seen:
            seen.add(picture)
            latest[link.report_id].append(link)
    return latest


def _folded(links: QuerySet[Link], *within: str) -> QuerySet[Link]:
    """The best link of each picture; among equals, that of the copy which is shown."""
    shown_first = F("item__duplicate_of_id").asc(nulls_first=True)
    return _first_of_each(links, [*within, PICTURE], ["-rank", shown_first, "item_id", "claim_id"])


def _first_of_each(links: QuerySet[Link], group: list[Any], order: Sequence[Any], count: int = 1) -> QuerySet[Link]:
    """A plain queryset, which callers can filter and page without changing which links were chosen."""
    position = Window(RowNumber(), partition_by=group, order_by=list(order))
    return Link.objects.filter(pk__in=links.annotate(position=position).filter(position__lte=count).values("pk"))


def with_reasons(links: QuerySet[Link]) -> QuerySet[Link]:
    """Load all that a link's `reason` reads."""
    related = "report", "item__place", "item__subject", "claim__place", "claim__subject"
    bulky = "report__text", "report__alert", "item__place__boundary", "claim__place__boundary"
    return links.select_related(*related).defer(*bulky)
