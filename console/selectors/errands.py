from django.db.models import Q

from alerts.models import State
from alerts.selectors.checks import claims_to_check
from core.positions import Position
from incidents.models import Incident
from reports.models import Claim

NEARBY_KM = 50
MOST_READ = 100


def errands(incident: Incident, count: int, near: Position | None = None) -> list[Claim]:
    """Unchecked claims with no photo, latest or nearest first. What several reports say is listed once."""
    claims = claims_to_check(incident, near=near, km=NEARBY_KM).exclude(Q(state=State.CHECKED))
    first: dict[tuple[int, int], Claim] = {}
    for claim in claims[:MOST_READ]:
        first.setdefault((claim.place_id, claim.subject_id), claim)
    return list(first.values())[:count]
