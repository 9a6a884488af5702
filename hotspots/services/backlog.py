"""Changed items wait here, so that an import is grouped in a few large steps and not in hundreds of small ones."""

from hotspots.models import Backlog, Member

LARGEST_STEP = 100_000
FIRST_STEP = 1000
GROWTH = 3


def add_to_backlog(incident_id: int, item_ids: list[int]) -> None:
    Backlog.objects.bulk_create((Backlog(incident_id=incident_id, item_id=pk) for pk in item_ids), batch_size=5000)


def is_overdue(incident_id: int) -> bool:
    """Whether the backlog dwarfs what is grouped. Steps that grow so cost, in all, little more than the last one."""
    waiting = Backlog.objects.filter(incident=incident_id).count()
    enough = waiting // GROWTH
    return waiting >= FIRST_STEP and Member.objects.filter(incident=incident_id)[:enough].count() < enough


def take_backlog(incident_id: int) -> tuple[list[int], bool]:
    """The next step's items, and whether more may wait. A rollback puts them back."""
    rows = dict(Backlog.objects.filter(incident=incident_id).values_list("pk", "item_id")[:LARGEST_STEP])
    Backlog.objects.filter(pk__in=rows).delete()
    return sorted(set(rows.values())), len(rows) == LARGEST_STEP
