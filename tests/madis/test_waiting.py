"""A command waits for the workers through an outage, but not for ever."""

from types import SimpleNamespace

import pytest
from django.utils import timezone

from core.errors import Unavailable
from core.models import Job
from madis.cli import common

pytestmark = pytest.mark.django_db

LOOKS = 12  # each a quarter of the longest wait after the last


def wait_while(monkeypatch, work):
    """Every job has met an outage. `work` stands for the workers, between two looks at the jobs."""
    Job.objects.all().delete()
    for target in range(LOOKS):
        Job.objects.create(
            stage="media.look", scope=1, target=target, priority=1, queued_at=timezone.now(), error="No storage."
        )
    looks = []

    def look():
        looks.append(work(len(looks)))
        assert len(looks) <= LOOKS, "it would wait for ever"

    clock = SimpleNamespace(monotonic=lambda: 1 + len(looks) * common.OUTAGE_SECONDS / 4, sleep=lambda _: None)
    monkeypatch.setattr(common, "time", clock)
    monkeypatch.setattr("core.jobs.dispatching.dispatch", lambda: None)
    common.wait_for_analysis(SimpleNamespace(revive=look))


def test_it_gives_up_though_it_sees_the_jobs_being_tried_again(monkeypatch):
    def try_in_vain(look):
        is_running = look % 2 == 0
        Job.objects.update(state="running" if is_running else "waiting", attempts=int(is_running))

    with pytest.raises(Unavailable, match=r"has to wait\. No storage"):
        wait_while(monkeypatch, try_in_vain)


def test_it_waits_for_the_backlog_that_an_outage_left(monkeypatch):
    wait_while(monkeypatch, lambda look: Job.objects.filter(target=look).delete())
    assert not Job.objects.exists()
