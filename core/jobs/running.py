"""Running claimed jobs, and deciding what happens to those that don't finish."""

import logging
import secrets
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from core import locks
from core.errors import Refused, Unavailable
from core.jobs.claiming import Batch, claim
from core.jobs.queue import Turn, taking_turn
from core.jobs.registry import stages
from core.jobs.workers import died_alone
from core.models import Job

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 5
MOST_INTERRUPTIONS = 100  # a file may take its whole worker down, such as by using up a container's memory
# Followers wait for the jobs that were queued this soon after their own, and then run as fewer, larger batches.
GATHERING = timedelta(seconds=0.3)
OUTAGE_PAUSE = timedelta(seconds=5)


def run_next(on_claim: Callable[[], None] = lambda: None) -> bool:
    """Run one batch. False if no job is ready."""
    token = secrets.randbits(63)
    locks.hold(token)
    try:
        batch = claim(token)
        if batch:
            on_claim()
            try:
                run(batch)
            except Exception as error:
                _handle_error(batch, error)
        return batch is not None
    finally:
        locks.release(token)


def run(batch: Batch) -> None:
    stage, first = batch.stage, batch.jobs[0]
    with (
        _killed_after(stage.seconds),
        taking_turn(Turn(first.priority, first.queued_at + GATHERING)),
        transaction.atomic() if stage.atomic else nullcontext(),
    ):
        stage.run(first.scope, [job.target for job in batch.jobs])
        Job.objects.filter(pk__in=[job.pk for job in batch.jobs]).delete()


@transaction.atomic
def recover_abandoned() -> None:
    """Take back the jobs of workers that have died: their locks went with them."""
    locks.lock("jobs")
    running = Job.objects.filter(state=Job.State.RUNNING, stage__in=stages)
    tokens = set(running.values_list("token", flat=True))
    dead = [token for token in tokens if token is not None and not locks.is_held_elsewhere(token)]
    for job in running.filter(token__in=dead):
        seconds = stages[job.stage].seconds
        overran = job.started_at and timezone.now() - job.started_at >= timedelta(seconds=seconds)
        if not died_alone(job.machine):  # a restart of the worker or the database says little about the input
            _retry(job, "its worker was interrupted", timedelta(), MOST_INTERRUPTIONS)
        elif overran and job.attempts > 1:
            _give_up(job, f"it took longer than the limit of {seconds} seconds")
        else:
            _retry(job, "the worker crashed on it", timedelta())


@transaction.atomic
def _handle_error(batch: Batch, error: Exception) -> None:
    if not isinstance(error, Refused):
        logger.error("%s failed", batch.stage.name, exc_info=error)
    for job in batch.jobs:
        if isinstance(error, Unavailable | OperationalError | InterfaceError):
            job.attempts -= 1  # an outage says nothing about the input
            _retry(job, str(error), OUTAGE_PAUSE)
        elif len(batch.jobs) > 1:
            _retry(job, "", timedelta())
        elif isinstance(error, Refused):
            _give_up(job, str(error))
        else:
            _retry(job, f"{type(error).__name__}: {error}", timedelta(seconds=job.attempts - 1))


def _retry(job: Job, cause: str, pause: timedelta, most_attempts: int = MOST_ATTEMPTS) -> None:
    if job.attempts >= most_attempts:
        _give_up(job, cause)
        return
    Job.objects.filter(pk=job.pk).update(
        state=Job.State.WAITING, error=cause, attempts=job.attempts, retry_at=timezone.now() + pause
    )


def _give_up(job: Job, cause: str) -> None:
    Job.objects.filter(pk=job.pk).update(state=Job.State.FAILED, error=cause)
    if on_failure := stages[job.stage].on_failure:
        on_failure(job.scope, job.target, cause)


@contextmanager
def _killed_after(seconds: int) -> Iterator[None]:
    """SIGALRM's default action ends the process even inside a C library, where no exception could."""
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
