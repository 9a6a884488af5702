import os
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from core import jobs
from core.errors import Refused, Unavailable
from core.jobs import registry
from core.jobs.claiming import claim
from core.jobs.recovery import Recovery
from core.jobs.running import run
from core.models import Job
from core.services import retry_jobs
from tests.jobs import claim_next

pytestmark = pytest.mark.django_db

DEAD_WORKER = 99  # a token whose lock nobody holds
MOST_ATTEMPTS = settings.JOB_RETRY_POLICY["max_retries"] + 1


def recover_abandoned():
    Recovery(grace_seconds=0).sweep()


def claim_and_crash():
    assert claim_next(DEAD_WORKER)
    Job.objects.update(worker_pid=os.getpid(), pid=2**30)  # no process has so high an id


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
    running = claim_next(1)
    jobs.enqueue("a", 1, [1])
    assert claim_next(2) is None
    running.jobs[0].delete()
    assert claim_next(2) is not None


@pytest.mark.django_db(transaction=True, available_apps=["core"])
def test_workers_that_claim_at_once_never_share_a_target_and_leave_none_out(stage):
    running, overlaps, guard = set(), [], threading.Lock()

    def work(scope, targets):
        with guard:
            overlaps.extend(running.intersection(targets))
            running.update(targets)
        Job.objects.count()  # lets the other threads in
        with guard:
            running.difference_update(targets)

    def worker(token):
        while Job.objects.exists():
            if batch := claim(token, registry.stages["a"], Job.Priority.FIELD):
                run(batch)
        connection.close()

    finished = stage("a", work, batch=2)
    Job.objects.bulk_create(Job(stage="a", scope=1, target=number // 4) for number in range(240))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(worker, range(1, 5)))
    assert not overlaps
    assert {target for batch in finished for target in batch} == set(range(60))


def test_a_resting_stage_waits_only_while_its_incident_has_other_work(stage, analyse):
    order = []
    stage("summary", lambda scope, targets: order.append("summary"), rest=1e6)
    stage("other", lambda scope, targets: order.append("other"))
    jobs.enqueue("summary", 1, [1])
    analyse()
    jobs.enqueue("summary", 1, [1])
    jobs.enqueue("other", 1, [1, 2])
    analyse()
    assert order == ["summary", "other", "other", "summary"]


def test_a_pause_is_kept_unless_the_clock_has_gone_back(stage):
    stage("a")
    jobs.enqueue("a", 1, [1])
    Job.objects.update(retry_at=timezone.now() + timedelta(seconds=30))
    assert claim_next() is None
    Job.objects.update(retry_at=timezone.now() + timedelta(days=1))
    assert claim_next()


def test_a_permanent_error_of_the_database_fails_one_job_visibly(stage, analyse):
    def work(scope, targets):
        if 2 in targets:
            with connection.cursor() as cursor:
                cursor.execute("CREATE TEMPORARY TABLE narrow (words text PRIMARY KEY)")
                cursor.execute("INSERT INTO narrow VALUES (%s)", [os.urandom(3000).hex()])

    finished = stage("a", work, batch=3)
    jobs.enqueue("a", 1, [1, 2, 3])
    for _ in range(MOST_ATTEMPTS):
        analyse(failing=True)
        Job.objects.update(retry_at=None)
    assert finished == [[1], [3]]
    assert "index row size" in Job.objects.get(state=Job.State.FAILED).error


def test_another_workers_job_is_left_for_that_worker_to_judge_at_first(stage):
    stage("a")
    jobs.enqueue("a", 1, [1])
    claim_next(DEAD_WORKER)
    Recovery(grace_seconds=60).sweep()
    assert Job.objects.get().state == Job.State.RUNNING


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
    assert claim_next(1).jobs[0].target == 2


def test_the_sweep_finishes_the_job_of_a_dead_worker(stage, analyse):
    finished = stage("a")
    jobs.enqueue("a", 1, [1])
    claim_next(DEAD_WORKER)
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
        claim_next(DEAD_WORKER)
        Job.objects.update(machine="an earlier one", started_at=timezone.now() - timedelta(hours=8))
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
