"""The cost of linking one new item or report, in a seeded incident and in one a tenth its size.

python -m benchmarks.linking_scale [--items 100000]

The incident grows by towns, so a newcomer makes as many links at both sizes. A town has 100 items and a county
five towns. There is a report for each town, with ten claims on towns and one on a county.
"""

import argparse
import random
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

import psutil

from benchmarks.empty_home import empty_home

if TYPE_CHECKING:
    from media.models import Item
    from places.models import Place
    from reports.models import Report

SUBJECTS = ["flooding", "building-damage", "fallen-trees", "power-damage", "landslide", "road-damage"]
ITEMS_A_TOWN, TOWNS_A_COUNTY, TOWN_CLAIMS = 100, 5, 10
NEW_ITEMS, NEW_REPORTS = 300, 60
NOW = datetime(2030, 9, 12, tzinfo=UTC)


class SeededIncident:
    def __init__(self) -> None:
        from incidents.models import Incident
        from subjects.models import Subject

        self.incident = Incident.objects.create(slug="seeded", name="Seeded")
        self.subjects = list(Subject.objects.filter(slug__in=SUBJECTS).order_by("pk"))
        self.towns: list[Place] = []
        self.chance = random.Random(0)

    def grow_to(self, towns: int) -> None:
        from places.models import Place
        from reports.services.linking import link_report

        new = []
        for _ in range((towns - len(self.towns)) // TOWNS_A_COUNTY):
            county = Place.objects.create(name="County", kind="county", lat=27, lon=-81)
            new += [
                Place(name="Town", kind="town", lat=27, lon=-81, ancestor_ids=[county.pk])
                for _ in range(TOWNS_A_COUNTY)
            ]
        self.towns += Place.objects.bulk_create(new)
        self.add_items(new, len(new) * ITEMS_A_TOWN)
        reports = self.add_reports(new, len(new))
        vacuum()
        for report in reports:
            link_report(self.incident.pk, report.pk)

    def add_items(self, towns: "Sequence[Place]", count: int) -> "list[Item]":
        from media.models import Item

        pairs = ((self.chance.choice(towns), self.chance.choice(self.subjects)) for _ in range(count))
        items = (
            Item(
                incident=self.incident,
                ref=self.chance.randbytes(8).hex(),
                kind=Item.Kind.PHOTO,
                status=Item.Status.READY,
                taken_at=NOW - timedelta(days=5 * self.chance.random()),
                place=town,
                place_ids=[town.pk, *town.ancestor_ids],
                subject=subject,
                subject_ids=[subject.pk],
            )
            for town, subject in pairs
        )
        return Item.objects.bulk_create(items, batch_size=2000)

    def add_reports(self, towns: "Sequence[Place]", count: int) -> "list[Report]":
        from reports.models import Claim, Report

        reports = Report.objects.bulk_create(
            Report(incident=self.incident, sha256=self.chance.randbytes(32).hex(), status="ready", issued_at=NOW)
            for _ in range(count)
        )
        claims = (
            Claim(
                incident=self.incident,
                report=report,
                key=str(number),
                place_id=town.pk if number else town.ancestor_ids[0],
                subject=self.chance.choice(self.subjects),
                stance="stated",
                basis="sentence",
            )
            for report in reports
            for number, town in enumerate(self.chance.choices(towns, k=TOWN_CLAIMS + 1))
        )
        Claim.objects.bulk_create(claims, batch_size=2000)
        return reports


def vacuum() -> None:
    from django.db import connection

    connection.cursor().execute("VACUUM ANALYZE")


def cost(what: str, link: Callable[[int], None], ids: list[int]) -> float:
    """Milliseconds of CPU for each, in this process and the database's together."""
    from django.db import connection

    from reports.models import Link

    database, links = psutil.Process(connection.connection.info.backend_pid), Link.objects.count()
    start = time.process_time() + sum(database.cpu_times()[:2])
    for pk in ids:
        link(pk)
    each = 1000 * (time.process_time() + sum(database.cpu_times()[:2]) - start) / len(ids)
    print(f"  {what}: {each:.1f} ms of CPU for {(Link.objects.count() - links) / len(ids):.1f} links", flush=True)
    return each


def measure(seeded: SeededIncident, items: int) -> tuple[float, float]:
    from reports.models import Link
    from reports.services.linking import link_items, link_report

    seeded.grow_to(items // ITEMS_A_TOWN)
    vacuum()
    print(f"{items:,} items, {len(seeded.towns):,} reports, {Link.objects.count():,} links", flush=True)
    incident = seeded.incident.pk
    new_items = [item.pk for item in seeded.add_items(seeded.towns, NEW_ITEMS)]
    for_item = cost("a new item", lambda pk: link_items(incident, [pk]), new_items)
    new_reports = [report.pk for report in seeded.add_reports(seeded.towns, NEW_REPORTS)]
    return for_item, cost("a new report", lambda pk: link_report(incident, pk), new_reports)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--items", type=int, default=100_000)
    items = parser.parse_args().items
    with empty_home():
        seeded = SeededIncident()
        small, large = measure(seeded, items // 10), measure(seeded, items)
    for what, before, after in zip(("item", "report"), small, large, strict=True):
        print(f"A new {what} costs {after / before:.2f} times as much in the large incident (goal: at most 2).")


if __name__ == "__main__":
    main()
