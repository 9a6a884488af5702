from django.db.models import QuerySet

from core.jobs.dispatching import dispatch_on_commit
from core.models import Job


def retry_jobs(jobs: QuerySet[Job]) -> int:
    """Give failed jobs a fresh start. Returns how many there were."""
    count = jobs.filter(state=Job.State.FAILED).update(state=Job.State.WAITING, attempts=0, error="", retry_at=None)
    dispatch_on_commit()
    return count
