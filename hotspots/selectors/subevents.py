"""The sub-events that the workers keep current."""

from datetime import datetime

from django.db.models import Case, F, Max, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from hotspots.models import SubEvent
from incidents.models import Incident
from media.models import Item
from media.selectors import distinct_items, shown_items
from media.selectors.items import FLAGGED


def subevents(incident: Incident | int) -> QuerySet[SubEvent]:
    """Those that have not merged away or dissolved, latest first."""
    live = SubEvent.objects.filter(incident=incident, size__gt=0).select_related("subject", "place")
    return with_flags(live, incident).order_by(F("last_at").desc(nulls_last=True), "id")


def with_flags(found: QuerySet[SubEvent], incident: Incident | int) -> QuerySet[SubEvent]:
    """So that their labels take no query each."""
    flagged = Item.objects.filter(FLAGGED, incident=incident, member__isnull=False).values("member__subevent")
    return found.annotate(holds_flagged=Q(pk__in=flagged))  # type: ignore[no-redef]


def during(found: QuerySet[SubEvent], since: datetime | None, until: datetime | None) -> QuerySet[SubEvent]:
    """Those whose span meets the period."""
    found = found.filter(last_at__gte=since) if since else found
    return found.filter(started_at__lte=until) if until else found


def successor(subevent: SubEvent) -> SubEvent:
    """Itself or, after merges, the sub-event that holds its items now."""
    while subevent.merged_into:
        subevent = subevent.merged_into
    return subevent


def subevent_items(subevent: SubEvent) -> QuerySet[Item]:
    """Its items in order of time, each picture once."""
    return (
        distinct_items(shown_items(subevent.incident_id)).filter(member__subevent=subevent).order_by("taken_at", "id")
    )


def central_items(subevent: SubEvent) -> QuerySet[Item]:
    """Up to five, the most central first."""
    rank = Case(*(When(pk=pk, then=number) for number, pk in enumerate(subevent.central_ids)), default=0)
    return shown_items(subevent.incident_id).filter(pk__in=subevent.central_ids).order_by(rank, "id")


def with_subevent(items: QuerySet[Item]) -> QuerySet[Item]:
    """Adds `subevent_id`. A near-duplicate has that of the copy that is shown."""
    return items.annotate(subevent_id=Coalesce("duplicate_of__member__subevent", "member__subevent"))


def latest_time(incident: Incident | int) -> datetime | None:
    """The incident's own "now": the last time in any sub-event, leaving out clocks set in the future."""
    return subevents(incident).filter(last_at__lte=timezone.now()).aggregate(at=Max("last_at"))["at"]
