"""Grouping an incident's items afresh, and writing only what came out differently."""

from django.db import transaction

from core.jobs import announce
from core.locks import lock
from core.rows import id_list, update_rows
from hotspots.events import SUBEVENTS_CHANGED
from hotspots.models import Member, SubEvent
from hotspots.online.estimator import OnlineSubEvents
from hotspots.online.identity import match
from hotspots.online.observations import NONE, rows_by_group
from hotspots.selectors.snapshots import Snapshot, snapshot
from hotspots.services.summaries import SUMMARY, Group, summarise


@transaction.atomic
def regroup_incident(incident_id: int) -> None:
    lock("subevents", incident_id)
    now = snapshot(incident_id)
    fitted = OnlineSubEvents().fit(now.items)
    labels = fitted.labels_.tolist()
    stored = dict(SubEvent.objects.filter(incident=incident_id, size__gt=0).values_list("pk", "digest"))

    ids, heirs = match(now.subevent_ids, labels)
    new = [label for label in range(len(fitted.reaches_)) if label not in ids]
    created = SubEvent.objects.bulk_create(SubEvent(incident_id=incident_id) for _ in new)
    ids.update(zip(new, (subevent.pk for subevent in created), strict=True))
    _move_members(incident_id, now, [None if label == NONE else ids[label] for label in labels])

    groups = (
        Group.of(ids[label], now, rows, fitted.reaches_[label])
        for label, rows in enumerate(rows_by_group(fitted.labels_))
    )
    changed = summarise(now, [group for group in groups if group.digest != stored.get(group.subevent_id)])
    changed += [
        SubEvent(pk=pk, merged_into_id=ids[heirs[pk]] if pk in heirs else None) for pk in stored.keys() - ids.values()
    ]
    update_rows(changed, [*SUMMARY, "merged_into"])
    announce(SUBEVENTS_CHANGED, incident_id, sorted(subevent.pk for subevent in changed))


def _move_members(incident_id: int, now: Snapshot, subevent_ids: list[int | None]) -> None:
    wanted = list(zip(now.ids.tolist(), now.subevent_ids, subevent_ids, strict=True))
    staying = {pk for pk, old, new in wanted if old == new}
    members = Member.objects.filter(subevent__incident=incident_id).values_list("pk", flat=True)
    Member.objects.filter(pk__in=id_list([pk for pk in members if pk not in staying])).delete()
    arriving = (Member(item_id=pk, subevent_id=new) for pk, old, new in wanted if new and new != old)
    Member.objects.bulk_create(arriving, batch_size=5000)
