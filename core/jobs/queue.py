"""Adding jobs, in the caller's transaction."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime

from celery import current_app
from django.db import connection, transaction
from django.utils import timezone

from core.jobs.registry import followers
from core.models import Job

logger = logging.getLogger(__name__)

# More targets than this at once are a reanalysis or an import, which must not hold up the field.
MOST_FIELD_TARGETS = 100


@dataclass(frozen=True)
class Turn:
    """A place in the queue. Followers inherit it, so each photo is finished before much later ones begin."""

    priority: int = Job.Priority.FIELD
    queued_at: datetime | None = None


_turn: ContextVar[Turn | None] = ContextVar("turn", default=None)


@contextmanager
def taking_turn(turn: Turn) -> Iterator[None]:
    token = _turn.set(turn)
    try:
        yield
    finally:
        _turn.reset(token)


@contextmanager
def in_bulk() -> Iterator[None]:
    """Jobs added inside, and all that follow from them, yield to uploads from the field."""
    with taking_turn(Turn(Job.Priority.BULK)):
        yield


def enqueue(stage: str, scope: int, targets: Iterable[int]) -> None:
    _insert(stage, scope, list(targets), _turn.get() or Turn())


def announce(event: str, scope: int, targets: Iterable[int] = ()) -> None:
    """Add a job for each stage that follows `event`."""
    targets = list(targets)
    turn = _turn.get() or Turn()
    for follower in followers[event]:
        if follower.whole_scope:
            # At the back of the queue, so that one run covers everything that is already waiting.
            _insert(follower.stage, scope, [scope], Turn(turn.priority))
        else:
            _insert(follower.stage, scope, targets, turn)


def _insert(stage: str, scope: int, targets: list[int], turn: Turn) -> None:
    if not targets:
        return
    priority = Job.Priority.BULK if len(targets) > MOST_FIELD_TARGETS else turn.priority
    # Repeats are merged when claimed. A unique key would make writers wait for each other, and deadlock.
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO core_job (stage, scope, target, state, priority, queued_at, attempts, error, machine) "
            "SELECT %s, %s, unnest(%s::bigint[]), 'waiting', %s, %s, 0, '', ''",
            [stage, scope, targets, int(priority), turn.queued_at or timezone.now()],
        )
    if not any(callback is wake_a_worker for _, callback, _ in connection.run_on_commit):
        transaction.on_commit(wake_a_worker)


def wake_a_worker() -> None:
    """The fast path. If the broker is down, the sweep finds the jobs once it is back."""
    try:
        current_app.send_task("core.work", retry=False, ignore_result=True)
    except Exception as error:
        logger.warning("The broker is not answering: %s", error)
