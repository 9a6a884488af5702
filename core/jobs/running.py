"""Running a claimed batch, and what becomes of its jobs if it raises an error."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from celery.utils.time import get_exponential_backoff_interval
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core import locks
from core.errors import Refused
from core.jobs.adding import QueuePosition, queued_at
from core.jobs.claiming import LONGEST_PAUSE, Batch, claim
from core.jobs.dispatching import dispatch_on_commit
from core.jobs.registry import Stage, stages
from core.models import Job, Rest
from core.outages import is_outage

# Followers wait for the jobs that were queued this soon after their own, and then run as fewer, larger batches.
GATHERING = timedelta(seconds=0.3)
OUTAGE_PAUSE = timedelta(seconds=5)


@contextmanager
def claimed(stage: Stage, priority: int) -> Iterator[Batch | None]:
    """The stage's next batch, under a lock that goes with this process if it dies."""
    token = secrets.randbits(63)
    locks.hold(token)
    try:
        yield claim(token, stage, priority)
    finally:
        locks.release(token)


def run(batch: Batch) -> None:
    stage, first, started = batch.stage, batch.jobs[0], time.monotonic()
    with (
        queued_at(QueuePosition(first.priority, first.queued_at + GATHERING)),
        transaction.atomic() if stage.atomic else nullcontext(),
    ):
        stage.run(first.scope, [job.target for job in batch.jobs])
        Job.objects.filter(pk__in=[job.pk for job in batch.jobs]).delete()
        if stage.rest:
            pause = min(stage.rest * timedelta(seconds=time.monotonic() - started), LONGEST_PAUSE)
            Rest.objects.update_or_create(
                stage=stage.name, scope=first.scope, defaults={"until": timezone.now() + pause}
            )
        dispatch_on_commit()


@transaction.atomic
def hand_back(batch: Batch, error: Exception) -> timedelta | None:
    """Returns the pause before the next try, or None if the job has failed for good."""
    dispatch_on_commit()
    if is_outage(error):
        for job in batch.jobs:
            job.attempts -= 1  # an outage says nothing about the input
            retry(job, str(error), OUTAGE_PAUSE)
        return OUTAGE_PAUSE
    if len(batch.jobs) > 1:
        for job in batch.jobs:
            retry(job, "")
        return timedelta()
    [job] = batch.jobs
    if isinstance(error, Refused):
        give_up(job, str(error))
        return None
    policy = settings.JOB_RETRY_POLICY
    seconds = get_exponential_backoff_interval(policy["retry_backoff"], job.attempts - 1, policy["retry_backoff_max"])
    pause = timedelta(seconds=seconds)
    return pause if retry(job, f"{type(error).__name__}: {error}", pause) else None


def retry(job: Job, cause: str, pause: timedelta = timedelta(), most_retries: int | None = None) -> bool:
    """False if it has used up its attempts, and has been given up."""
    if job.attempts > (most_retries or settings.JOB_RETRY_POLICY["max_retries"]):
        give_up(job, cause)
        return False
    _still_ours(job).update(
        state=Job.State.WAITING, error=cause, attempts=job.attempts, retry_at=timezone.now() + pause
    )
    return True


def give_up(job: Job, cause: str) -> None:
    if _still_ours(job).update(state=Job.State.FAILED, error=cause) and (on_failure := stages[job.stage].on_failure):
        on_failure(job.scope, job.target, cause)


def _still_ours(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, token=job.token)
