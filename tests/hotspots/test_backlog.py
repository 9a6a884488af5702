from datetime import timedelta

import pytest

from core.jobs import Stage, enqueue, in_bulk
from core.jobs.registry import stages
from hotspots.models import Backlog, Member
from hotspots.services import backlog, refreshing
from media.models import Item
from tests.hotspots.scenes import changed


@pytest.fixture
def steps(monkeypatch):
    """How many items each regrouping was given."""
    sizes, refresh = [], refreshing.refresh_subevents

    def counted(incident_id, item_ids):
        sizes.append(len(item_ids))
        refresh(incident_id, item_ids)

    monkeypatch.setattr(refreshing, "refresh_subevents", counted)
    return sizes


@pytest.fixture
def queue(incident, monkeypatch):
    """Queues messages that become ready five at a time, as an import's do."""
    stage = Stage("hotspots.arrival", lambda _, ids: changed([Item(pk, incident.pk) for pk in ids]), batch=5)
    monkeypatch.setitem(stages, stage.name, stage)

    def queue(name, count):
        items = [Item(incident=incident, ref=f"{name}-{n}", status=Item.Status.READY) for n in range(count)]
        enqueue(stage.name, incident.pk, [item.pk for item in Item.objects.bulk_create(items)])

    return queue


def test_an_import_is_grouped_in_a_few_growing_steps(queue, steps, regroup, monkeypatch):
    monkeypatch.setattr(backlog, "FIRST_STEP", 10)
    monkeypatch.setattr("core.jobs.running.GATHERING", timedelta())
    with in_bulk():
        for part in range(12):
            queue(part, 5)
    regroup()
    assert steps == [10, 35, 15]
    assert (Member.objects.count(), Backlog.objects.count()) == (60, 0)


def test_an_item_from_the_field_does_not_wait_for_an_import(queue, steps, regroup):
    with in_bulk():
        queue("import", 20)
    queue("field", 1)
    regroup()
    assert steps == [1, 20]


def test_a_backlog_too_large_for_one_step_is_finished(queue, steps, regroup, monkeypatch):
    monkeypatch.setattr(backlog, "LARGEST_STEP", 2)
    queue("field", 5)
    regroup()
    assert steps == [2, 2, 1]
