"""Severity, and the order of hotspots that follows from it."""

from datetime import timedelta

import pytest

from core.jobs import INSTALLATION, announce
from hotspots.selectors.hotspots import hotspots
from hotspots.selectors.relevance import with_severity
from media.selectors import shown_items
from subjects.events import SUBJECTS_CHANGED
from subjects.models import Subject
from tests.factories import make_item
from tests.hotspots.scenes import NOON, changed, only_subevent


def set_severity(**by_slug):
    for slug, severity in by_slug.items():
        Subject.objects.filter(slug=slug.replace("_", "-")).update(severity=severity)
    announce(SUBJECTS_CHANGED, INSTALLATION)


def test_an_items_own_severity_outranks_that_of_its_most_severe_subject(incident):
    set_severity(flooding=0.6, rescue_needed=0.9)
    both = list(Subject.objects.filter(slug__in=["flooding", "rescue-needed"]).values_list("pk", flat=True))
    make_item(incident, subject="flooding")
    make_item(incident, subject="flooding", subject_ids=both)
    make_item(incident, subject="flooding", severity=0)
    make_item(incident, subject="flooding", urgent=True)
    make_item(incident)
    assert [item.weight for item in with_severity(shown_items(incident)).order_by("id")] == [0.6, 0.9, 0, 1, 0.3]


def test_editing_a_severity_reorders_hotspots_and_drops_none(incident, town, regroup):
    flood, fire, later = map(only_subevent, town)

    def order():
        regroup()
        return [spot.subevent.pk for spot in hotspots(incident, since=NOON)]

    set_severity(flooding=0.5, structure_fire=0.5)
    assert order() == [flood, fire, later]
    set_severity(flooding=0)
    assert order() == [fire, *sorted([flood, later])]
    changed(town[2], severity=1)
    assert order() == [later, fire, flood]


def test_with_no_period_a_hotspot_fades_as_it_goes_without_items(incident, town):
    assert hotspots(incident)[0].subevent.pk == only_subevent(town[2])


@pytest.mark.parametrize(("start", "end"), [(20, 40), (-10, 30), (30, 9000)])
def test_a_period_counts_only_its_own_items(incident, town, start, end):
    since, until = (NOON + timedelta(minutes=minutes) for minutes in (start, end))
    counts = {only_subevent(items): sum(since <= item.taken_at <= until for item in items) for items in town}
    found = {spot.subevent.pk: spot.items for spot in hotspots(incident, since=since, until=until)}
    assert found == {pk: count for pk, count in counts.items() if count}
