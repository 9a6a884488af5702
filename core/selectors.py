from django.db.models import QuerySet

from core.jobs import INSTALLATION
from core.models import Job


def unfinished_jobs(scope: int | None = None) -> QuerySet[Job]:
    """Jobs that are waiting or running: those that can affect one incident, or else all."""
    jobs = Job.objects.exclude(state=Job.State.FAILED)
    return jobs if scope is None else jobs.filter(scope__in=[scope, INSTALLATION])


def failed_jobs(scope: int | None = None) -> QuerySet[Job]:
    jobs = Job.objects.filter(state=Job.State.FAILED)
    return jobs if scope is None else jobs.filter(scope=scope)
