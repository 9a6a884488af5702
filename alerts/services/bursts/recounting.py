"""Counting an incident again, after an upgrade has changed the words' stems."""

from alerts.bursts.counting import WORD
from alerts.models import Burst, Signal
from alerts.services.bursts.tallying import tally_items
from core.locks import lock
from language.stems import stem

ITEMS_AT_ONCE = 2000


def recount(incident_id: int) -> None:
    """Bursts take their new terms along with the counts, in one transaction, and so keep their alerts."""
    lock("bursts", incident_id)
    bursts = list(Burst.objects.filter(incident=incident_id))
    renamed = {burst.term: WORD + stem(burst.label) for burst in bursts if burst.label}
    for burst in bursts:
        burst.term, *burst.companions = (renamed.get(term, term) for term in (burst.term, *burst.companions))
    Burst.objects.bulk_update(bursts, ["term", "companions"], batch_size=500)
    item_ids = list(Signal.objects.filter(incident=incident_id).order_by("at").values_list("pk", flat=True))
    for first in range(0, len(item_ids), ITEMS_AT_ONCE):
        tally_items(incident_id, item_ids[first : first + ITEMS_AT_ONCE])
