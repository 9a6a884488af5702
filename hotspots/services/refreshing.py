"""From changed items to changed sub-events."""

from django.db import transaction

from core.jobs import announce
from core.locks import lock
from hotspots.events import SUBEVENTS_CHANGED
from hotspots.models import Anchor, Member
from hotspots.online.layer import Layer
from hotspots.services import attachments, layers
from hotspots.services.members import sync_members
from hotspots.services.regrouping import Changes
from hotspots.services.summaries import summarise

# How many incomplete items of a layer one run looks at again: a fixed number, and some more for each changed item.
REVISITS = 300
REVISITS_FOR_EACH = 5


@transaction.atomic
def refresh_subevents(incident_id: int, item_ids: list[int]) -> None:
    """Bring the sub-events in step with these items, whether they are new, changed, hidden or now copies."""
    lock("subevents", incident_id)
    left, arrived, holders = sync_members(incident_id, item_ids)
    rescaled = {layer for layer in Layer if layer != Layer.NEITHER and layers.refit(incident_id, layer, left + arrived)}

    def update(layer: Layer, leaving: list[Member], entering: list[Member], changes: Changes) -> None:
        changes.remember(left)
        if layer in rescaled:
            layers.rebuild(incident_id, layer, changes)
        else:
            layers.move(incident_id, layer, leaving, entering, changes)

    first = Changes()
    update(Layer.COMPLETE, left, arrived, first)
    replaced = _replace_anchors(first)
    summarise(incident_id, first.subevents | holders)

    if Layer.COMPLETE in rescaled:
        affected = attachments.near(incident_id, replaced + first.anchors, None)
    else:
        moved = attachments.noticeably_changed(replaced, first.anchors, len(item_ids))
        affected = attachments.near(incident_id, moved, REVISITS + REVISITS_FOR_EACH * len(item_ids))
    ended = first.subevents - {anchor.pk for anchor in first.anchors}
    loose = [
        *(member for member in arrived if member.layer != Layer.COMPLETE),
        *Member.objects.filter(subevent__in=ended, is_attached=True),
        *affected,
    ]
    second = Changes()
    leaving, entering = attachments.reattach(
        incident_id, list({member.pk: member for member in loose}.values()), second
    )
    for layer in (Layer.NO_TIME, Layer.NO_POSITION):
        update(layer, left + leaving, entering, second)
    summarise(incident_id, second.subevents)

    if changed := holders | first.subevents | second.subevents:
        announce(SUBEVENTS_CHANGED, incident_id, sorted(changed))


def _replace_anchors(changes: Changes) -> list[Anchor]:
    """Returns the old ones."""
    old = Anchor.objects.filter(pk__in=changes.subevents)
    replaced = list(old.defer("profile"))
    old.delete()
    Anchor.objects.bulk_create(changes.anchors, batch_size=2000)
    return replaced
