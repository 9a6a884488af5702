from django.db import transaction
from django.db.models import QuerySet

from core.jobs.queue import wake_a_worker
from core.models import Job


def retry_jobs(jobs: QuerySet[Job]) -> int:
    """Give failed jobs a fresh start. Returns how many there were."""
    count = jobs.filter(state=Job.State.FAILED).update(state=Job.State.WAITING, attempts=0, error="", retry_at=None)
    transaction.on_commit(wake_a_worker)
    return count
