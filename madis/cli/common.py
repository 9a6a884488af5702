"""What several commands share."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from core.errors import Refused, Unavailable
from core.lists import listed

if TYPE_CHECKING:
    from incidents.models import Incident
    from madis.embedded.stack import Stack

# Standard output is for results only. Markup is off because lines quote users' file names.
messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

incident_option = click.option("--incident", "slug", required=True, metavar="SLUG", help="The incident's short name.")

OUTAGE_SECONDS = 60


def stack() -> "Stack":
    """This home's database, migrated, for the length of a `with` block."""
    from madis.embedded.stack import Stack

    return Stack()


@contextmanager
def kept_unless(dry_run: bool) -> Iterator[None]:
    """A dry run does the real work, and then takes it back."""
    from django.db import transaction

    with transaction.atomic() if dry_run else nullcontext():
        yield
        if dry_run:
            transaction.set_rollback(True)


def progress() -> Progress:
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    return Progress(*columns, console=messages, transient=True, disable=not messages.is_terminal)


def existing_incident(slug: str) -> "Incident":
    from incidents.models import Incident

    if incident := Incident.objects.filter(slug=slug).first():
        return incident
    known = listed(Incident.objects.values_list("slug", flat=True), 20) or "none yet"
    raise Refused(f"there is no incident called {slug!r} (incidents: {known})")


def wait_for_analysis(running: "Stack", scope: int | None = None) -> None:
    """Return once the workers have finished everything for one incident, or for all."""
    from django.db import OperationalError, connection

    from core.jobs.dispatching import dispatch
    from core.selectors import unfinished_jobs

    dispatch()
    jobs, most, left_before, outage_began = unfinished_jobs(scope), 0, 0, None
    with progress() as bar:
        task = bar.add_task("Analysing")
        while True:
            try:
                left = jobs.count()
                outage = jobs.filter(attempts=0).exclude(error="").values_list("error", flat=True).first()
            except OperationalError as error:
                connection.close()
                left, outage = max(most, 1), str(error)
            if not left:
                return
            # Only finished work shows that an outage is over: none is seen while its jobs are being tried again.
            if left < left_before:
                outage_began = None
            if outage:
                outage_began = outage_began or time.monotonic()
                if time.monotonic() - outage_began > OUTAGE_SECONDS:
                    raise Unavailable(f"Everything is stored, but its analysis has to wait. {outage}")
            most, left_before = max(most, left), left
            bar.update(task, total=most, completed=most - left)
            running.revive()
            time.sleep(min(1, 0.05 + left / 2000))


def area_text(option: str) -> str:
    """Only here may an area be a path. Text that reaches the server never names its files."""
    from core.features import SUFFIXES
    from places.services.areas import store_boundary

    path = Path(option)
    if path.suffix.lower() not in {*SUFFIXES, ".zip", ".gpkg"}:
        return option
    if not path.is_file():
        raise Refused(f"there is no file {option}", field="area")
    return store_boundary(path)
