"""Sending the Celery tasks that the job table calls for. A lost message loses nothing: the sweep sends it again."""

import json
import logging
from typing import Any

from celery import current_app
from django.db import connection, transaction

from core.jobs.claiming import first_jobs
from core.jobs.registry import Queue, stages
from core.models import Job

logger = logging.getLogger(__name__)


def queue_of(stage: str, priority: int) -> Queue:
    """A stage that serves the field does its imports and reanalysis elsewhere."""
    queue = stages[stage].queue
    return Queue.GENERAL if queue == Queue.FIELD and priority == Job.Priority.BULK else queue


def route(name: str, args: list[int], *_: Any, **__: Any) -> dict[str, str] | None:
    """Celery's router."""
    return {"queue": queue_of(name, *args).value} if name in stages else None


def dispatch_on_commit() -> None:
    if not any(callback is dispatch for _, callback, _ in connection.run_on_commit):
        transaction.on_commit(dispatch)


def dispatch() -> None:
    """Send each task that is due, unless it is already waiting in the broker."""
    try:
        for queue, jobs in _due().items():
            waiting = _waiting_in(queue)
            for job in jobs:
                if (job.stage, f"[{job.priority}]") not in waiting:
                    current_app.send_task(job.stage, [job.priority], retry=False, argsrepr=f"[{job.priority}]")
    except Exception as error:  # the jobs are committed, so the caller has nothing to be told
        logger.warning("Could not send tasks to the broker: %s", error)


def _due() -> dict[Queue, list[Job]]:
    """A queue takes its jobs in order. Only the field's stages take turns, so that no message waits for many photos."""
    due: dict[Queue, list[Job]] = {}
    for job in first_jobs():
        queue = queue_of(job.stage, job.priority)
        if queue == Queue.FIELD or queue not in due:
            due.setdefault(queue, []).append(job)
    return due


def _waiting_in(queue: Queue) -> set[tuple[str, str]]:
    with current_app.pool.acquire(block=True) as broker:
        messages = broker.default_channel.client.lrange(queue.value, 0, -1)
    headers = (json.loads(message)["headers"] for message in messages)
    return {(header["task"], header["argsrepr"]) for header in headers}
