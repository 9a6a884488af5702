"""Each sub-event's summed severity, stored so that ranking hotspots need not read their items."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Max, Sum

from core.locks import lock
from core.rows import update_rows
from hotspots.models import SubEvent
from hotspots.selectors.relevance import with_severity
from hotspots.selectors.subevents import subevents
from media.models import Item


def weigh(subevent_ids: Iterable[int]) -> None:
    items = with_severity(Item.objects.filter(member__subevent__in=subevent_ids))
    totals = items.values_list("member__subevent").annotate(Sum("weight"), Max("weight"))
    weighed = [SubEvent(pk=pk, total_severity=total, severity=highest) for pk, total, highest in totals]
    update_rows(weighed, ["total_severity", "severity"])


@transaction.atomic
def weigh_all(incident_id: int) -> None:
    lock("subevents", incident_id)
    weigh(subevents(incident_id).values_list("pk", flat=True))
