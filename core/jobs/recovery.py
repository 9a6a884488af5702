"""Taking back the jobs of processes that have died: their locks went with them."""

import os
import socket
import time
from dataclasses import dataclass, field
from datetime import timedelta

import psutil
from django.db import transaction
from django.utils import timezone

from core import locks
from core.jobs.registry import stages
from core.jobs.running import give_up, retry
from core.models import Job

MOST_INTERRUPTIONS = 100  # a file may take its whole worker down, such as by using up a container's memory


@dataclass
class Recovery:
    """Runs in each Celery worker's main process. Only that one can tell a crash on a job from a restart."""

    grace_seconds: float  # how long another worker's job is left for that worker to judge
    first_seen: dict[int, float] = field(default_factory=dict)  # by token

    @transaction.atomic
    def sweep(self) -> None:
        running, now = Job.objects.filter(state=Job.State.RUNNING, stage__in=stages), time.monotonic()
        tokens = set(running.values_list("token", flat=True))
        dead = [token for token in tokens if token is not None and not locks.is_held_elsewhere(token)]
        self.first_seen = {token: self.first_seen.get(token, now) for token in dead}
        for token, since in self.first_seen.items():
            for job in running.filter(token=token).select_for_update(skip_locked=True):
                if _died_alone(job):
                    _count_crash(job)
                elif now - since >= self.grace_seconds:  # a restart says little about the input
                    retry(job, "its worker was interrupted", most_retries=MOST_INTERRUPTIONS)


def _died_alone(job: Job) -> bool:
    is_ours = (job.machine, job.worker_pid) == (socket.gethostname(), os.getpid())
    return is_ours and not psutil.pid_exists(job.pid or 0)


def _count_crash(job: Job) -> None:
    seconds = stages[job.stage].seconds
    overran = job.started_at and timezone.now() - job.started_at >= timedelta(seconds=seconds - 1)
    if overran and job.attempts > 1:
        give_up(job, f"it took longer than the limit of {seconds} seconds")
    else:
        retry(job, "the worker crashed on it")
