"""Time and memory of sub-events and relevance on seeded incidents, in a temporary installation.

python -m benchmarks.subevent_scale [--items 100000] [--growth denser|longer]

The large incident is compared with one a tenth its size. `denser` gives it the same sub-events with ten times
the items in each, and `longer` ten times the sub-events over ten times the days.
"""

import argparse
import multiprocessing
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime

import django

from benchmarks.empty_home import empty_home
from benchmarks.simulated_incidents import DAY, HOUR, Simulation, hotspots

ADDED = 200
GROWTHS = {"denser": 1, "longer": 10}
EXPORTS = [*(f"subevents --method {method}" for method in ("som", "agglomerative", "2pg", "2pgt")), "relevance"]


def simulate(items: int, events: int) -> Simulation:
    period = events * DAY / 50
    return hotspots(0, items=items + ADDED, events=events, area=20e3, period=period, radius=120, duration=4 * HOUR)


def seed(slug: str, scene: Simulation) -> tuple[int, list[int]]:
    """The incident's id and its items' ids. One item in twenty has no position, and one in twenty-one no time."""
    from incidents.models import Incident
    from media.models import Features, Item
    from subjects.models import Subject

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


def usage_of(command: list[str]) -> resource.struct_rusage:
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN)


def usage_of_import(incident: int, ids: list[int]) -> resource.struct_rusage:
    """The workers' part in sub-events while the items become ready, 200 at a time."""
    django.setup()
    from hotspots.services.backlog import add_to_backlog, is_overdue
    from hotspots.stages import refresh

    for start in range(0, len(ids), 200):
        add_to_backlog(incident, ids[start : start + 200])
        if is_overdue(incident):
            refresh(incident, [])
    refresh(incident, [])
    return resource.getrusage(resource.RUSAGE_SELF)


def report(what: str, work: Callable[..., resource.struct_rusage], *arguments: object) -> None:
    """In a process forked from a small one, since a process inherits its parent's peak memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
        usage = fresh.submit(work, *arguments).result()
    print(
        f"{what}: {usage.ru_utime + usage.ru_stime:.0f} s of CPU, at most {usage.ru_maxrss / 1000:.0f} MB", flush=True
    )


def measure(items: int, growth: str) -> None:
    from django.db import connection

    from benchmarks.subevent_methods import agreement
    from hotspots.clustering.indices import each_alone
    from hotspots.models import Member
    from hotspots.online.layer import Layer
    from hotspots.services.refreshing import refresh_subevents

    events = max(items // 1000, 1)
    scenes = {"small": simulate(items // 10, events), "large": simulate(items, events * GROWTHS[growth])}
    incidents = {name: seed(name, scene) for name, scene in scenes.items()}
    connection.cursor().execute("ANALYZE")
    for name, (incident, ids) in incidents.items():
        report(f"online, during an import of the {name} incident", usage_of_import, incident, ids[:-ADDED])
        found = dict(Member.objects.filter(incident=incident, layer=Layer.COMPLETE).values_list("item", "subevent"))
        rows = [row for row, pk in enumerate(ids) if pk in found]
        labels = each_alone([found[ids[row]] or -1 for row in rows])
        print(f"adjusted Rand index of its complete items: {agreement(scenes[name].truth[rows], labels):.2f}")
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
    for export in EXPORTS:
        report(export, usage_of, [sys.executable, "-m", "madis", "export", *export.split(), "--incident", "large"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--growth", choices=list(GROWTHS), default="denser")
    options = parser.parse_args()
    with empty_home():
        measure(options.items, options.growth)


if __name__ == "__main__":
    main()
