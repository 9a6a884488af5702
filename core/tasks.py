import time

from celery import shared_task
from celery.signals import task_prerun
from django.db import close_old_connections

from core.jobs.queue import wake_a_worker
from core.jobs.running import recover_abandoned, run_next

SHIFT_SECONDS = 2


@task_prerun.connect
def check_connection(**_: object) -> None:
    """As before a request: the connection is kept between tasks, and replaced once the database has restarted."""
    close_old_connections()


@shared_task(name="core.work")
def work() -> None:
    """Run jobs for a short shift, so that shutdowns and sweeps get their turn."""
    until = time.monotonic() + SHIFT_SECONDS
    # The first claim calls in another worker; it finds nothing if one is enough.
    busy = run_next(on_claim=wake_a_worker)
    while busy and time.monotonic() < until:
        busy = run_next()
    if busy:
        wake_a_worker()


@shared_task(name="core.sweep")
def sweep() -> None:
    """Pick up whatever a dead worker or a lost message left behind."""
    recover_abandoned()
    wake_a_worker()
