"""Choosing the next batch of jobs for a worker."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from core.jobs.registry import Stage, stages
from core.jobs.workers import is_on_this_machine, this_process
from core.locks import lock
from core.models import Job


@dataclass(frozen=True)
class Batch:
    stage: Stage
    jobs: list[Job]


@transaction.atomic
def claim(token: int) -> Batch | None:
    """Mark the most urgent jobs as running under `token`, which the caller holds as a lock."""
    lock("jobs")
    ready = _ready().order_by("priority", "queued_at", "id")
    first = ready.first()
    if first is None:
        return None
    stage = stages[first.stage]
    # A retry runs alone, so one bad file can't take its neighbours down twice.
    jobs = [first]
    if stage.batch > 1 and not first.attempts:
        alike = ready.filter(stage=first.stage, scope=first.scope, priority=first.priority, attempts=0)
        jobs = list({job.target: job for job in alike[: stage.batch]}.values())
    taken = [job.pk for job in jobs]
    Job.objects.filter(pk__in=taken).update(
        state=Job.State.RUNNING,
        attempts=F("attempts") + 1,
        started_at=timezone.now(),
        machine=this_process(),
        token=token,
    )
    repeats = Job.objects.filter(stage=first.stage, scope=first.scope, target__in=[job.target for job in jobs])
    repeats.exclude(pk__in=taken).delete()
    for job in jobs:
        job.attempts += 1
    return Batch(stage, jobs)


def _ready() -> QuerySet[Job]:
    ready = Job.objects.filter(Q(retry_at=None) | Q(retry_at__lte=timezone.now()), state=Job.State.WAITING)
    allowed = set(stages)
    busy: dict[tuple[str, int], list[int]] = {}
    running = Job.objects.filter(state=Job.State.RUNNING, stage__in=stages)
    for stage, scope, target, where in running.values_list("stage", "scope", "target", "machine"):
        busy.setdefault((stage, scope), []).append(target)
        if stages[stage].slow and is_on_this_machine(where):
            allowed -= {name for name, other in stages.items() if other.slow}
    for (stage, scope), targets in busy.items():
        ready = ready.exclude(stage=stage, scope=scope, target__in=targets)
    return ready.filter(stage__in=allowed)
