"""Links by MADIS's claims, beside the whole-document rule of Yang et al. (section IV) and two simple ones.

python -m benchmarks.link_rules FOLDER [--misses]

FOLDER holds the reports in `files/`, and three tables:
  reports.csv  report, area
  places.csv   report, geonameid, lat, lon: the towns that each report names
  claims.csv   report, geonameid, subject, status: `stated` should link, `unclear` counts neither way

One photo of each subject is put in each town. All rules use the same places and subjects as found in the text.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.empty_home import empty_home

if TYPE_CHECKING:
    from media.models import Item
    from reports.models import Mention, Report

SUBJECTS = ["flooding", "building-damage", "fallen-trees", "power-damage", "landslide", "road-damage"]
OURS = "MADIS"

Row = dict[str, str]


def read_table(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as table:
        return list(csv.DictReader(table))


def analysed_report(path: Path, area: str, number: int) -> "Report":
    """In an incident of its own."""
    from incidents.models import Incident
    from reports.services import add_report
    from reports.services.claims import find_claims
    from reports.services.reading import read_report

    incident = Incident.objects.create(slug=f"report-{number}", name=f"Report {number}", area=area.split(","))
    with path.open("rb") as stream:
        report, _ = add_report(incident, stream, path.name)
    read_report(report)
    report.refresh_from_db()
    find_claims(report)
    return report


def photos_in(report: "Report", towns: list[Row]) -> "list[Item]":
    from media.models import Item, Source
    from media.placing import place_items
    from subjects.models import Subject

    photos = [
        Item(
            incident=report.incident,
            ref=f"{town['geonameid']}-{subject.slug}",
            kind=Item.Kind.PHOTO,
            status=Item.Status.READY,
            lat=float(town["lat"]) + 0.002,
            lon=float(town["lon"]),
            position_source=Source.SENDER,
            subject=subject,
            subject_ids=[subject.pk],
        )
        for subject in Subject.objects.filter(slug__in=SUBJECTS)
        for town in {town["geonameid"]: town for town in towns}.values()
    ]
    place_items(report.incident, photos)
    return Item.objects.bulk_create(photos)


def named_together(report: "Report", photos: "list[Item]", unit: "Callable[[Mention], object]") -> set[str]:
    """The photos whose town and subject are both named in one unit of the text."""
    towns, subjects = defaultdict(set), defaultdict(set)
    for mention in report.mentions.select_related("place", "passage"):
        if mention.place and mention.place.is_local:
            towns[mention.place_id].add(unit(mention))
        subjects[mention.subject_id].add(unit(mention))
    return {one.ref for one in photos if any(towns[place] & subjects[one.subject_id] for place in one.place_ids)}


def sentence_of(mention: "Mention") -> tuple[int, int]:
    return mention.passage_id, mention.passage.text.count(". ", 0, mention.start)


def links_by_rule(report: "Report", photos: "list[Item]") -> dict[str, set[str]]:
    from reports.selectors import incident_links
    from reports.services.linking import link_report

    link_report(report.incident_id, report.pk)
    return {
        "Anywhere in the document (Yang et al.)": named_together(report, photos, lambda mention: None),
        "In one passage": named_together(report, photos, lambda mention: mention.passage_id),
        "In one sentence": named_together(report, photos, sentence_of),
        OURS: {link.item.ref for link in incident_links(report.incident)},
    }


def measure(folder: Path, *, misses: bool) -> None:
    claims, places = read_table(folder / "claims.csv"), read_table(folder / "places.csv")
    labels = {(row["report"], f"{row['geonameid']}-{row['subject']}"): row["status"] for row in claims}
    linked: dict[str, set[tuple[str, str]]] = defaultdict(set)
    wanted = set()
    for number, row in enumerate(read_table(folder / "reports.csv")):
        name = row["report"]
        if towns := [town for town in places if town["report"] == name]:
            report = analysed_report(folder / "files" / name, row["area"], number)
            photos = photos_in(report, towns)
            wanted |= {(name, photo.ref) for photo in photos if labels.get((name, photo.ref)) == "stated"}
            for rule, refs in links_by_rule(report, photos).items():
                linked[rule] |= {(name, ref) for ref in refs if labels.get((name, ref)) != "unclear"}
    for pair in sorted(linked[OURS] ^ wanted) if misses else []:
        print("missed" if pair in wanted else "wrong", *pair)
    print(f"{f'{len(wanted)} links wanted':<40} precision  recall      F1")
    for rule, given in linked.items():
        right = len(given & wanted)
        precision, recall = right / max(len(given), 1), right / max(len(wanted), 1)
        print(f"{rule:<40}{precision:>10.3f}{recall:>8.3f}{2 * right / max(len(given) + len(wanted), 1):>8.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="list what MADIS gets wrong")
    options = parser.parse_args()
    with empty_home():
        measure(options.folder, misses=options.misses)


if __name__ == "__main__":
    main()
