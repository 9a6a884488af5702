"""Time and memory of sub-events and relevance on seeded incidents, in a temporary installation.

python -m benchmarks.subevent_scale [--items 100000] [--growth denser|longer]

The large incident is compared with one a tenth its size. `denser` gives it the same sub-events with ten times
the items in each, and `longer` ten times the sub-events over ten times the days.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.simulated_incidents import DAY, HOUR, Simulation, hotspots

ADDED = 200
EXPORTS = [*(f"subevents --method {method}" for method in ("som", "agglomerative", "2pg", "2pgt")), "relevance"]


def simulate(items: int, events: int) -> Simulation:
    period = events * DAY / 50
    return hotspots(0, items=items + ADDED, events=events, area=20e3, period=period, radius=120, duration=4 * HOUR)


def seed(slug: str, scene: Simulation) -> tuple[int, list[int]]:
    """The incident's id and its items' ids. One item in twenty has no position, and one in twenty-one no time."""
    from incidents.models import Incident
    from media.models import Features, Item
    from vocabulary.models import Subject

    incident = Incident.objects.create(slug=slug, name=slug)
    subjects, slugs = Subject.objects.in_bulk(field_name="slug"), scene.subjects()
    captions, embeddings, ids = scene.captions(), scene.embeddings(), []
    for start in range(0, len(slugs), 2000):
        items = Item.objects.bulk_create(
            Item(
                incident=incident,
                ref=str(row),
                kind=Item.Kind.MESSAGE,
                status=Item.Status.READY,
                caption=f"{captions[row]} {captions[row * 7 % len(captions)].split()[-1]}",
                subject=subjects[slugs[row]],
                subject_ids=[subjects[slugs[row]].pk],
                lat=scene.lat[row] if row % 20 else None,
                lon=scene.lon[row] if row % 20 else None,
                taken_at=datetime.fromtimestamp(scene.time[row], UTC) if row % 21 else None,
            )
            for row in range(start, min(start + 2000, len(slugs)))
        )
        Features.objects.bulk_create(Features(item=item, caption=embeddings[int(item.ref)]) for item in items)
        ids += [item.pk for item in items]
    return incident.pk, ids


def report(what: str, usage: resource.struct_rusage, since: float = 0.0) -> None:
    seconds = usage.ru_utime + usage.ru_stime - since
    print(f"{what}: {seconds:.0f} s of CPU, at most {usage.ru_maxrss / 1000:.0f} MB", flush=True)


def measure(items: int, growth: str) -> None:
    from django.db import connection

    from situation.services.subevents.refreshing import refresh_subevents

    events = max(items // 1000, 1)
    incidents = {
        "small": seed("small", simulate(items // 10, events)),
        "large": seed("large", simulate(items, events * (10 if growth == "longer" else 1))),
    }
    for export in EXPORTS:
        command = [sys.executable, "-m", "madis", "export", *export.split(), "--incident", "large"]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        if status:
            sys.exit(f"{export} failed")
        report(export, usage)

    for name, (incident, ids) in incidents.items():
        connection.cursor().execute("ANALYZE")
        start = time.process_time()
        refresh_subevents(incident, ids[:-ADDED])
        report(f"online, all of the {name} incident at once", resource.getrusage(resource.RUSAGE_SELF), start)
    connection.cursor().execute("VACUUM ANALYZE")

    # In turn, so that whatever else the machine does slows both alike.
    costs: dict[str, list[tuple[float, float]]] = {name: [] for name in incidents}
    for row in range(-ADDED, 0):
        for name, (incident, ids) in incidents.items():
            wall, cpu = time.perf_counter(), time.process_time()
            refresh_subevents(incident, [ids[row]])
            costs[name].append((1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)))
    for name, taken in costs.items():
        walls, cpus = zip(*taken, strict=True)
        print(
            f"one more item in the {name} incident: median {statistics.median(walls):.0f} ms with the database, "
            f"{statistics.median(cpus):.0f} ms of own CPU; means {statistics.mean(walls):.0f} and "
            f"{statistics.mean(cpus):.0f} ms"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--growth", choices=["denser", "longer"], default="denser")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)  # under root, PostgreSQL runs as another user
        for outside in ("DATABASE_URL", "CELERY_BROKER_URL"):
            os.environ.pop(outside, None)
        os.environ["MADIS_HOME"] = str(Path(scratch) / "home")
        from madis.embedded.stack import Stack

        with Stack() as stack:
            stack.start_broker()
            measure(options.items, options.growth)


if __name__ == "__main__":
    main()
