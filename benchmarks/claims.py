"""Claims on short model-written, model-labelled reports in each language: python -m benchmarks.claims [--misses]

In `claim_reports/`, a report starts with `== AREA NAME` and ends with what it states: `-> Town: subject ?subject; ...`.
A `?` counts neither way. Misses are listed for half of the reports, so that the other half can judge a change.
"""

import argparse
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.empty_home import empty_home
from places.gazetteer.spelling import key_of

if TYPE_CHECKING:
    from reports.models import Claim

SUBJECTS = {"flooding", "building-damage", "fallen-trees", "power-damage", "landslide", "road-damage"}
SUBJECTS |= {"wildfire", "structure-fire"}

Pair = tuple[str, str]  # a town's key and a subject


@dataclass(frozen=True)
class Labelled:
    language: str
    area: str
    name: str
    text: str
    wanted: set[Pair]
    unclear: set[Pair]

    @property
    def is_held_back(self) -> bool:
        return zlib.crc32(self.name.encode()) % 2 == 1


def labelled_reports() -> Iterator[Labelled]:
    for path in sorted(Path(__file__).with_name("claim_reports").glob("*.txt")):
        for area, name, text, labels in re.findall(r"^== (\S+) (\S+)\n(.*?)\n-> (.*?)$", path.read_text(), re.M | re.S):
            towns = (entry.split(": ") for entry in labels.split("; "))
            pairs = {(key_of(town), subject) for town, subjects in towns for subject in subjects.split()}
            unclear = {(town, subject[1:]) for town, subject in pairs if subject.startswith("?")}
            yield Labelled(path.stem, area, name, text, {pair for pair in pairs if pair[1] in SUBJECTS}, unclear)


def stated_in(labelled: Labelled) -> set[Pair]:
    """What would take a town's photos."""
    from incidents.models import Incident
    from reports.services import add_pasted_report
    from reports.services.claims import find_claims
    from reports.services.reading import read_report

    incident = Incident.objects.create(
        slug=f"{labelled.language}-{labelled.name}", name="Incident", area=[labelled.area]
    )
    report, _ = add_pasted_report(incident, labelled.text)
    read_report(report)
    report.refresh_from_db()
    find_claims(report)
    towns = {town for town, _ in labelled.wanted | labelled.unclear}
    return {
        (key_of(claim.place.name if key_of(claim.place.name) in towns else claim.place_name), claim.subject.slug)
        for claim in report.claims.select_related("place", "subject")
        if claim.takes_evidence and claim.subject.slug in SUBJECTS and _is_scored(claim, towns)
    } - labelled.unclear


def _is_scored(claim: "Claim", towns: set[str]) -> bool:
    """A county or region is, where it has the name of a labelled town."""
    return claim.place.is_local or key_of(claim.place_name) in towns


def measure(*, misses: bool) -> None:
    counts: dict[tuple[str, bool], list[tuple[int, int, int]]] = {}
    for labelled in labelled_reports():
        given, wanted = stated_in(labelled), labelled.wanted
        counts.setdefault((labelled.language, labelled.is_held_back), []).append(
            (len(given & wanted), len(given), len(wanted))
        )
        for pair in sorted(given ^ wanted) if misses and not labelled.is_held_back else []:
            print("missed" if pair in wanted else "wrong", labelled.name, *pair)
    for (language, is_held_back), rows in sorted(counts.items()):
        right, said, true = map(sum, zip(*rows, strict=True))
        print(
            f"{language} {'held back' if is_held_back else 'listed':<9} {true:>3} wanted: "
            f"precision {right / max(said, 1):.3f}, recall {right / true:.3f}, F1 {2 * right / (said + true):.3f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--misses", action="store_true", help="list what MADIS gets wrong, on half of the reports")
    options = parser.parse_args()
    with empty_home():
        measure(misses=options.misses)


if __name__ == "__main__":
    main()
