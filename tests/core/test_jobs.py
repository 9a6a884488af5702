from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from core import jobs
from core.errors import Refused, Unavailable
from core.jobs import registry
from core.jobs.claiming import claim
from core.jobs.running import MOST_ATTEMPTS, recover_abandoned
from core.jobs.workers import this_process
from core.models import Job
from core.services import retry_jobs

pytestmark = pytest.mark.django_db

DEAD_WORKER = 99  # a token whose lock nobody holds


def claim_and_crash():
    assert claim(DEAD_WORKER)
    Job.objects.update(machine=f"{this_process().rpartition(' ')[0]} {2**30}")  # no process has so high an id


@pytest.fixture
def stage(monkeypatch):
    """Registers a stage for one test, and returns the list of the batches that it finishes."""

    def stage(name, work=lambda scope, targets: None, **options):
        finished = []

        def run(scope, targets):
            work(scope, targets)
            finished.append(targets)

        monkeypatch.setitem(registry.stages, name, jobs.Stage(name, run, **options))
        return finished

    yield stage
    registry.followers.pop("happened", None)


def test_jobs_run_in_batches_and_repeats_are_merged(stage, analyse):
    finished = stage("a", batch=3)
    jobs.enqueue("a", 1, [1, 2, 3, 4])
    jobs.enqueue("a", 1, [2])
    analyse()
    assert finished == [[1, 2, 3], [4]]
    assert not Job.objects.exists()


def test_a_rolled_back_transaction_leaves_no_job(stage):
    stage("a")
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        jobs.enqueue("a", 1, [1])
        raise ZeroDivisionError
    assert not Job.objects.exists()


def test_a_field_upload_and_its_followers_overtake_an_import(stage, analyse, monkeypatch):
    monkeypatch.setattr("core.jobs.running.GATHERING", timedelta())
    order = []
    stage("first", lambda scope, targets: (order.append(("first", *targets)), jobs.enqueue("next", scope, targets)))
    stage("next", lambda scope, targets: order.append(("next", *targets)))
    with jobs.in_bulk():
        jobs.enqueue("first", 1, [1])
        jobs.enqueue("first", 1, [2])
    jobs.enqueue("first", 1, [3])
    analyse()
    assert order == [("first", 3), ("next", 3), ("first", 1), ("next", 1), ("first", 2), ("next", 2)]


def test_a_whole_scope_follower_runs_once_for_many_events(stage, analyse):
    finished = stage("summary")
    jobs.follow("happened", "summary", whole_scope=True)
    jobs.announce("happened", 7, [1])
    jobs.announce("happened", 7, [2])
    analyse()
    assert finished == [[7]]


def test_a_target_never_runs_twice_at_once_but_does_run_again(stage):
    stage("a")
    jobs.enqueue("a", 1, [1])
    running = claim(1)
    jobs.enqueue("a", 1, [1])
    assert claim(2) is None
    running.jobs[0].delete()
    assert claim(2) is not None


def test_a_machine_runs_one_slow_job_at_a_time(stage):
    stage("slow", slow=True)
    stage("quick")
    jobs.enqueue("slow", 1, [1, 2])
    jobs.enqueue("quick", 1, [3])
    assert [claim(token).stage.name for token in (1, 2)] == ["slow", "quick"]
    assert claim(3) is None


def test_a_refused_file_fails_alone_with_its_cause(stage, analyse):
    def work(scope, targets):
        if 2 in targets:
            raise Refused("it is broken")

    failures = []
    finished = stage("a", work, batch=3, on_failure=lambda *failure: failures.append(failure))
    jobs.enqueue("a", 1, [1, 2, 3])
    analyse(failing=True)
    assert finished == [[1], [3]]
    assert failures == [(1, 2, "it is broken")]
    assert retry_jobs(Job.objects.all()) == 1
    assert claim(1).jobs[0].target == 2


def test_the_sweep_finishes_the_job_of_a_dead_worker(stage, analyse):
    finished = stage("a")
    jobs.enqueue("a", 1, [1])
    claim(DEAD_WORKER)
    analyse()
    assert finished == []
    recover_abandoned()
    analyse()
    assert finished == [[1]]


def test_a_job_that_keeps_killing_workers_is_given_up(stage):
    stage("a")
    jobs.enqueue("a", 1, [1])
    for _ in range(MOST_ATTEMPTS):
        claim_and_crash()
        recover_abandoned()
    assert Job.objects.get().state == Job.State.FAILED


def test_restarts_of_the_whole_worker_do_not_fail_a_sound_job(stage, analyse):
    finished = stage("a", seconds=10)
    jobs.enqueue("a", 1, [1])
    for _ in range(2 * MOST_ATTEMPTS):
        claim(DEAD_WORKER)
        Job.objects.update(machine="an earlier worker 1 2", started_at=timezone.now() - timedelta(hours=8))
        recover_abandoned()
    analyse()
    assert finished == [[1]]


def test_a_job_that_hangs_alone_is_given_up_naming_the_limit(stage):
    stage("a", seconds=10)
    jobs.enqueue("a", 1, [1])
    for _ in range(2):
        claim_and_crash()
        Job.objects.update(started_at=timezone.now() - timedelta(seconds=11))
        recover_abandoned()
    assert "limit of 10 seconds" in Job.objects.get(state=Job.State.FAILED).error


def test_an_outage_uses_up_no_attempt(stage, analyse):
    def work(scope, targets):
        raise Unavailable("The disk is full.")

    stage("a", work)
    jobs.enqueue("a", 1, [1])
    analyse(failing=True)
    job = Job.objects.get()
    assert (job.state, job.attempts, job.error) == (Job.State.WAITING, 0, "The disk is full.")
