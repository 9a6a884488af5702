import pytest

from core.jobs.registry import stages
from core.jobs.running import run
from core.models import Job
from tests.hotspots.scenes import scatter
from tests.jobs import claim_next


@pytest.fixture
def regroup(db):
    """Runs only the sub-events' jobs, as other followers of items would load language models."""

    def regroup():
        others = [name for name in stages if not name.startswith("hotspots.")]
        while True:
            Job.objects.filter(stage__in=others).delete()
            if not (batch := claim_next()):
                return
            run(batch)

    return regroup


@pytest.fixture
def town(incident, regroup):
    """A flood, a fire 3 km away, and a second flood at the first one's spot two days later."""
    flood = scatter(incident, "flood", 12, subject="flooding", caption="The streets flooded; floods rise", says=1)
    fire = scatter(incident, "fire", 8, east=3000, subject="structure-fire", caption="Fire at the mill", says=2)
    later = scatter(incident, "later", 6, minutes=48 * 60, subject="flooding", says=3)
    regroup()
    return flood, fire, later
