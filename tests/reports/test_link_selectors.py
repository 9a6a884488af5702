from datetime import timedelta

import pytest

from reports.reasons import reason_for
from reports.selectors import (
    claim_links,
    claims_without_photo,
    incident_links,
    item_links,
    latest_photos,
    live_links,
    report_links,
    top_photos,
    unreported_photos,
)
from reports.services import reject_link
from tests.factories import make_incident
from tests.reports.linked import ISSUED, a_claim, a_photo, a_report, items_of


@pytest.fixture
def report(incident):
    return a_report(incident)


def hours_old(hours):
    return ISSUED - timedelta(hours=hours)


def test_views_fold_copies_and_claims_while_the_export_keeps_all(incident, report):
    town, county = a_claim(report), a_claim(report, "Kent")
    photo = a_photo(incident)
    a_photo(incident, duplicate_of=photo)
    assert [(link.item, link.claim) for link in report_links(report)] == [(photo, town)]
    assert [link.claim for link in report_links(report, among=live_links().filter(claim=county))] == [county]
    assert [link.claim for link in item_links(photo)] == [town]
    assert len(incident_links(incident)) == 4


def test_a_message_links_but_is_not_a_photo(incident, report):
    claim = a_claim(report)
    message = a_photo(incident, kind="message")
    assert items_of(report_links(report)) == [message]
    assert items_of(claim_links(claim, photos_only=False)) == [message]
    assert not claim_links(claim)
    assert latest_photos([report]) == {report.pk: []}
    assert list(claims_without_photo(incident)) == [claim]


def test_the_top_photos_of_all_claims_take_one_query(incident, report, django_assert_num_queries):
    alton, kent, none = a_claim(report), a_claim(report, "Kent"), a_claim(report, subject="landslide")
    _, best, second = (a_photo(incident, taken_at=hours_old(hours)) for hours in (500, 1, 50))
    a_photo(incident, duplicate_of=best)
    with django_assert_num_queries(1):
        top = top_photos([alton, kent, none], count=2)
        assert all(reason_for(link) for links in top.values() for link in links)
    assert [items_of(top[claim.pk]) for claim in (alton, kent, none)] == [[best, second], [best, second], []]


def test_listed_reports_get_their_latest_photos_of_different_subjects(incident, report, django_assert_num_queries):
    other, subjects = a_report(incident), ["flooding", "landslide", "wildfire", "drought"]
    a_claim(other, subject="drought")
    for subject in subjects:
        a_claim(report, subject=subject)
    a_photo(incident, taken_at=hours_old(1.5))
    photos = [a_photo(incident, subject=subject, taken_at=hours_old(age)) for age, subject in enumerate(subjects, 1)]
    with django_assert_num_queries(1):
        latest = latest_photos([report, other])
    assert items_of(latest[report.pk]) == photos[:3]
    assert items_of(latest[other.pk]) == photos[3:]


def test_a_claim_with_no_photo_is_listed_for_crews_nearest_first(incident, report):
    alton, bexley = a_claim(report), a_claim(report, "Bexley")
    a_claim(report, stance="forecast")
    a_claim(report, "Kent", is_too_wide=True)
    assert list(claims_without_photo(incident, near=(27.1, -81))) == [bexley, alton]
    assert list(claims_without_photo(incident, near=(27.1, -81), km=10)) == [bexley]
    photo = a_photo(incident)
    assert list(claims_without_photo(incident)) == [bexley]
    reject_link(report, photo, user=None)
    assert list(claims_without_photo(incident)) == [alton, bexley]


def test_sure_photos_that_no_report_mentions_are_listed(db):
    incident = make_incident(started_at=hours_old(24))
    a_claim(a_report(incident))
    a_photo(incident)
    sure = a_photo(incident, "Bexley", subject_source="machine", confidence=0.95)
    a_photo(incident, "Bexley", subject_source="machine", confidence=0.4)
    for fields in ({"duplicate_of": sure}, {"kind": "message"}, {"hidden": True}, {"taken_at": hours_old(48)}):
        a_photo(incident, "Bexley", **fields)
    undated = a_photo(incident, "Bexley", taken_at=None)
    assert list(unreported_photos(incident)) == [sure, undated]
