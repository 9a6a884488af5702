from core.jobs import INSTALLATION, Stage, enqueue, follow, in_bulk, register
from incidents.models import Incident
from media.events import ITEMS_CHANGED
from subjects.events import SUBJECTS_CHANGED


def regroup(scope: int, _: list[int]) -> None:
    if scope == INSTALLATION:
        with in_bulk():
            for incident_id in Incident.objects.values_list("pk", flat=True):
                enqueue(REGROUP.name, incident_id, [incident_id])
    else:
        from hotspots.services.regrouping import regroup_incident

        regroup_incident(scope)


# Its rest keeps it below a tenth of the time of an import, however slowly that comes in.
REGROUP = register(Stage("hotspots.regroup", regroup, seconds=1800, rest=10))

follow(ITEMS_CHANGED, REGROUP, whole_scope=True)
follow(SUBJECTS_CHANGED, REGROUP, whole_scope=True)  # their severities weigh the sub-events
