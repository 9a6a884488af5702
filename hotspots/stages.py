from core.jobs import Stage, announce, enqueue, follow, register
from hotspots.services.backlog import add_to_backlog, is_overdue, take_backlog
from hotspots.services.weights import weigh_all
from incidents.models import Incident
from media.events import ITEMS_CHANGED
from subjects.events import SUBJECTS_CHANGED

BACKLOG_GREW = "backlog grew"


def note(scope: int, item_ids: list[int]) -> None:
    if Incident.objects.filter(pk=scope).exists():
        add_to_backlog(scope, item_ids)
        if is_overdue(scope):
            enqueue(REFRESH.name, scope, [scope])  # in this job's turn, ahead of the rest of the import
        else:
            announce(BACKLOG_GREW, scope)


def refresh(scope: int, _: list[int]) -> None:
    from hotspots.services.refreshing import refresh_subevents

    item_ids, more = take_backlog(scope)
    if item_ids:
        refresh_subevents(scope, item_ids)
    if more:
        announce(BACKLOG_GREW, scope)


def reweigh(scope: int, _: list[int]) -> None:
    if scope:
        weigh_all(scope)
    else:
        for incident_id in Incident.objects.values_list("pk", flat=True):
            enqueue(REWEIGH.name, incident_id, [incident_id])


NOTE = register(Stage("hotspots.note-items", note, batch=5000))
# A change of scale regroups the whole incident, which takes a minute at 100,000 items.
REFRESH = register(Stage("hotspots.regroup", refresh, seconds=1800))
REWEIGH = register(Stage("hotspots.reweigh", reweigh, seconds=1800))

follow(ITEMS_CHANGED, NOTE)
follow(BACKLOG_GREW, REFRESH, whole_scope=True)
follow(SUBJECTS_CHANGED, REWEIGH, whole_scope=True)
