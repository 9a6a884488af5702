"""What the reports had stated by the end of a period, and the best photos of each statement."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Case, Count, Exists, Max, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce

from incidents.models import Incident
from media.selectors import shown_items
from reports.models import Claim, Link
from reports.selectors import photo_links, shown_claims
from reports.selectors.links import PICTURE, with_reasons
from situation.models import ClaimCheck
from situation.periods import Period, item_time, report_time

PHOTOS_IF_NEW, PHOTOS_IF_EARLIER, SPARES = 3, 1, 3
MOST_ILLUSTRATED = 60


@dataclass
class Evidence:
    """One subject at one place, however many reports state it. `claim` is the latest."""

    claim: Claim
    claims: list[Claim]
    check: ClaimCheck | None
    is_new: bool  # stated or photographed within the period
    photo_count: int
    photos: list[Link] = field(default_factory=list)
    spares: list[Link] = field(default_factory=list)  # dropped photos and the next best, which a manager may keep

    @property
    def report_count(self) -> int:
        return len({claim.report_id for claim in self.claims})


def evidence_for(
    incident: Incident, period: Period, *, drop: Collection[int] = (), keep: Collection[int] = ()
) -> list[Evidence]:
    """The period's own first, then the most severe. `drop` and `keep` are items' ids, and cover their copies."""
    stated = shown_claims(incident).filter(stance=Claim.Stance.STATED, is_too_wide=False)
    claims = stated.annotate(at=report_time("report__")).filter(at__lte=period.until).order_by("-at", "id")
    alike = defaultdict(list)
    for claim in claims:
        alike[claim.place_id, claim.subject_id].append(claim)
    links = _links([claim for group in alike.values() for claim in group], period)
    totals = links.values_list("claim__place", "claim__subject").annotate(
        count=Count(PICTURE, distinct=True), last=Max(item_time("item__"))
    )
    photographed = {(place, subject): (count, last) for place, subject, count, last in totals}
    checks = {(check.place_id, check.subject_id): check for check in ClaimCheck.objects.filter(incident=incident)}
    found = []
    for key, group in alike.items():
        count, last = photographed.get(key, (0, group[0].at))
        found.append(Evidence(group[0], group, checks.get(key), max(last, group[0].at) >= period.since, count))
    found.sort(key=lambda each: (not each.is_new, -each.claim.subject.severity, each.claim.place_name))
    dropped, kept = _pictures(incident, drop), _pictures(incident, keep)
    for evidence in [each for each in found if each.photo_count][:MOST_ILLUSTRATED]:
        _illustrate(evidence, period, dropped, kept - dropped)
    return found


def _links(claims: list[Claim], period: Period) -> QuerySet[Link]:
    """A photo that a person rejected for one report must not come back through another that says the same."""
    rejected = Link.objects.filter(
        state=Link.State.REJECTED,
        item=OuterRef("item"),
        claim__place=OuterRef("claim__place"),
        claim__subject=OuterRef("claim__subject"),
    )
    links = photo_links().filter(Q(state=Link.State.CONFIRMED) | ~Exists(rejected), claim__in=claims)
    return links.alias(at=item_time("item__")).filter(at__lte=period.until)


def _pictures(incident: Incident, item_ids: Collection[int]) -> set[int]:
    return set(shown_items(incident).filter(pk__in=item_ids).values_list(Coalesce("duplicate_of", "id"), flat=True))


def _illustrate(evidence: Evidence, period: Period, dropped: set[int], kept: set[int]) -> None:
    """Kept photos come first, then confirmed ones, those that nobody voted down, and those of the period."""
    links = _links(evidence.claims, period).annotate(picture=PICTURE)
    preferred = Q(picture__in=kept), Q(state=Link.State.CONFIRMED), Q(votes__gte=0), Q(at__gte=period.since)
    order = [*(Case(When(wish, then=0), default=1) for wish in preferred), "-rank"]
    best_copies = links.order_by("picture", *order, "-item__duplicate_of", "id").distinct("picture")
    best = with_reasons(links.filter(pk__in=best_copies.values("pk"))).select_related("item__sender")
    wanted = PHOTOS_IF_NEW if evidence.is_new else PHOTOS_IF_EARLIER
    others = 0
    for link in best.order_by(*order, "item_id")[: wanted + SPARES + len(dropped) + len(kept)]:
        picture = link.item.duplicate_of_id or link.item_id
        if picture in kept or (picture not in dropped and len(evidence.photos) < wanted):
            evidence.photos.append(link)
        elif others < SPARES:
            evidence.spares.append(link)
            others += picture not in dropped
