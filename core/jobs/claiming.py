"""Which jobs are ready, and claiming the next batch of them."""

import os
import socket
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, OperationalError, connection, transaction
from django.utils import timezone
from psycopg.errors import DeadlockDetected

from core.jobs.registry import Stage, stages
from core.models import Job

# A pause that ends further off than this was set before the clock went back, and is over.
LONGEST_PAUSE = timedelta(minutes=5)

READY = """
job.state = 'waiting'
AND (job.retry_at IS NULL OR job.retry_at NOT BETWEEN %(soon)s AND %(latest)s)
AND NOT EXISTS (
    SELECT FROM core_job twin
    WHERE twin.state = 'running' AND (twin.stage, twin.scope, twin.target) = (job.stage, job.scope, job.target)
    OFFSET 0  -- so that it is looked up for the first few jobs, and never joined with all
)
AND (job.stage, job.scope) NOT IN (
    SELECT stage, scope FROM core_rest rest
    WHERE until BETWEEN %(soon)s AND %(latest)s AND EXISTS (
        SELECT FROM core_job other
        WHERE other.scope = rest.scope AND other.state <> 'failed' AND other.stage <> ALL(%(resting)s)
    )
)
"""
FIRST_JOBS = f"""
SELECT first.* FROM unnest(%(stages)s::text[]) name, unnest(%(priorities)s::smallint[]) wanted, LATERAL (
    SELECT * FROM core_job job WHERE stage = name AND priority = wanted AND {READY} ORDER BY queued_at, id LIMIT 1
) first
ORDER BY priority, queued_at, id
"""
LOCK_FIRST = f"""
SELECT * FROM core_job job WHERE stage = %(stage)s AND priority = %(priority)s AND {READY}
ORDER BY queued_at, id LIMIT 1 FOR UPDATE SKIP LOCKED
"""
LOCK_ALIKE = f"""
SELECT * FROM core_job job
WHERE stage = %(stage)s AND priority = %(priority)s AND scope = %(scope)s AND attempts = 0 AND {READY}
ORDER BY queued_at, id LIMIT %(most)s FOR UPDATE SKIP LOCKED
"""
MARK_RUNNING = """
WITH repeats AS (
    DELETE FROM core_job WHERE id IN (
        SELECT id FROM core_job
        WHERE stage = %(stage)s AND scope = %(scope)s AND target = ANY(%(targets)s::bigint[])
            AND state <> 'running' AND id <> ALL(%(ids)s::bigint[])
        FOR UPDATE SKIP LOCKED
    )
)
UPDATE core_job SET state = 'running', attempts = attempts + 1, started_at = %(now)s, token = %(token)s,
    machine = %(machine)s, worker_pid = %(worker)s, pid = %(pid)s
WHERE id = ANY(%(ids)s::bigint[])
"""


@dataclass(frozen=True)
class Batch:
    stage: Stage
    jobs: list[Job]


def first_jobs() -> list[Job]:
    """The oldest ready job of each stage and priority, the most pressing first."""
    return _select(FIRST_JOBS, stages=list(stages), priorities=Job.Priority.values)


def claim(token: int, stage: Stage, priority: int) -> Batch | None:
    """Mark the stage's oldest ready jobs as running under `token`, which the caller holds as a lock."""
    try:
        with transaction.atomic():
            jobs = _lock_batch(stage, priority)
            if jobs:
                _mark_running(jobs, token)
    except (IntegrityError, OperationalError) as error:
        if isinstance(error, OperationalError) and not isinstance(error.__cause__, DeadlockDetected):
            raise
        return claim(token, stage, priority)  # another worker took a repeat of one of them at the same moment
    return Batch(stage, jobs) if jobs else None


def _lock_batch(stage: Stage, priority: int) -> list[Job]:
    jobs = _select(LOCK_FIRST, stage=stage.name, priority=priority)
    # A retry runs alone, so one bad file can't take its neighbours down twice.
    if not jobs or stage.batch == 1 or jobs[0].attempts:
        return jobs
    alike = _select(LOCK_ALIKE, stage=stage.name, priority=priority, scope=jobs[0].scope, most=stage.batch)
    return list({job.target: job for job in alike}.values())


def _mark_running(jobs: list[Job], token: int) -> None:
    values: dict[str, Any] = {"stage": jobs[0].stage, "scope": jobs[0].scope, "now": timezone.now(), "token": token}
    values |= {"ids": [job.pk for job in jobs], "targets": [job.target for job in jobs]}
    values |= {"machine": socket.gethostname(), "worker": os.getppid(), "pid": os.getpid()}
    with connection.cursor() as cursor:
        cursor.execute(MARK_RUNNING, values)
    for job in jobs:
        job.attempts += 1
        job.token = token


def _select(query: str, **values: Any) -> list[Job]:
    now = timezone.now()
    pause = {"soon": now + timedelta(microseconds=1), "latest": now + LONGEST_PAUSE}
    resting = [name for name, stage in stages.items() if stage.rest]
    return list(Job.objects.raw(query, values | pause | {"resting": resting}))
