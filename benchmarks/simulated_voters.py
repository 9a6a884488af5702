"""Precision at 10 as simulated voters use both kinds of thumbs. The photos and the truth are simulated too."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

import numpy as np

from benchmarks.empty_home import empty_home

VOTERS = 6
SHOWN, VOTES_IN_A_SITTING = 20, 5
MISTAKES = 0.15
REPORTS, PHOTOS_OF_A_REPORT, SHARE_THAT_FIT = 4, 40, 0.4
SITES, PHOTOS_OF_A_SITE = 6, 15
chance = np.random.default_rng(0)


def sitting(shown: Sequence[Any], fits: Callable[[Any], bool], vote: Callable[[list[Any], int], None]) -> None:
    """A voter judges a few of the first photos, and is sometimes wrong."""
    judged = [shown[at] for at in chance.choice(min(SHOWN, len(shown)), VOTES_IN_A_SITTING, replace=False)]
    liked = [photo for photo in judged if fits(photo) != (chance.random() < MISTAKES)]
    for photos, value in ((liked, 1), ([photo for photo in judged if photo not in liked], -1)):
        if photos:
            vote(photos, value)


def precision(shown: Sequence[Any], fits: Callable[[Any], bool]) -> float:
    return float(np.mean([fits(photo) for photo in shown[:10]]))


def report_votes() -> None:
    """Every photo matches its report's place and subject, but only some show what the report means."""
    from feedback.services import vote_on_report
    from reports.selectors import report_links
    from tests.factories import make_incident, make_user
    from tests.reports.linked import a_claim, a_photo, a_report

    reports = [a_claim(a_report(make_incident())).report for _ in range(REPORTS)]
    fitting = set()
    for report in reports:
        for fits in chance.random(PHOTOS_OF_A_REPORT) < SHARE_THAT_FIT:
            taken_at = datetime(2030, 9, int(chance.integers(2, 13)), 13, tzinfo=UTC)
            photo = a_photo(report.incident, taken_at=taken_at)
            fitting |= {photo} if fits else set()

    def shown(report: Any) -> list[Any]:
        return [link.item for link in report_links(report)[:SHOWN]]

    for voters in range(VOTERS + 1):
        found = np.mean([precision(shown(report), fitting.__contains__) for report in reports])
        print(f"Reports, after {voters * VOTES_IN_A_SITTING:2} simulated votes on each: precision at 10 {found:.2f}")
        user = make_user()
        for report in reports:
            sitting(shown(report), fitting.__contains__, partial(vote_on_report, user, report))


def photo_votes() -> None:
    """Photos are related if they show one site, and sites look much alike. Half of the photos are ever anchors."""
    from feedback.selectors import related_photos
    from feedback.services import vote_on_photos
    from media.models import Features
    from tests.factories import make_incident, make_item, make_user

    incident, sites = make_incident(), {}
    common, looks = chance.normal(size=32), chance.normal(size=(SITES, 32))
    for site in np.repeat(range(SITES), PHOTOS_OF_A_SITE):
        vector = np.pad(1.5 * common + 0.5 * looks[site] + chance.normal(size=32), (0, 768 - 32))
        sites[photo := make_item(incident)] = site
        Features.objects.create(item=photo, picture=vector / np.linalg.norm(vector))
    anchors, others = list(sites)[::2], list(sites)[1::2]

    def same_site(anchor: Any) -> Callable[[Any], bool]:
        return lambda photo: bool(sites[photo] == sites[anchor])

    for voters in range(VOTERS + 1):
        if voters % 2 == 0:
            own, other = (np.mean([precision(related_photos(a), same_site(a)) for a in g]) for g in (anchors, others))
            print(
                f"Related photos, after {voters * VOTES_IN_A_SITTING:2} simulated votes on each anchor: "
                f"precision at 10 {own:.2f}, and {other:.2f} for photos that were never an anchor"
            )
        user = make_user()
        for anchor in anchors if voters < VOTERS else ():
            sitting(related_photos(anchor, SHOWN), same_site(anchor), partial(vote_on_photos, user, anchor))


def main() -> None:
    with empty_home():
        report_votes()
        photo_votes()


if __name__ == "__main__":
    main()
