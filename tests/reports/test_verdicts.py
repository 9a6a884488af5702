from datetime import timedelta

import pytest

from core.errors import Refused
from incidents.models import Change
from media.models import Item
from reports.models import Claim
from reports.reasons import reason_for
from reports.selectors import claim_links, incident_links, rejected_links, report_links
from reports.services import add_link, confirm_link, reject_link, set_link_votes, undo_verdict
from reports.services.linking import link_items, link_report
from tests.factories import make_incident, make_user
from tests.reports.linked import ISSUED, a_claim, a_photo, a_report, items_of


@pytest.fixture
def report(incident):
    return a_report(incident)


@pytest.fixture
def manager(incident):
    return make_user(incident, "manager")


def find_claims_anew(report, *claims):
    Claim.objects.filter(report=report).delete()
    link_report(report.incident_id, report.pk)
    for where in claims:
        a_claim(report, where)


def test_votes_re_rank_at_once_for_their_own_report_and_survive_relinking(incident, report):
    other = a_report(incident)
    a_claim(report)
    a_claim(other)
    first, second = a_photo(incident), a_photo(incident, taken_at=ISSUED - timedelta(days=2))
    set_link_votes(report, second, 1)
    assert items_of(report_links(report)) == [second, first]
    assert items_of(report_links(other)) == [first, second]
    find_claims_anew(report, "Alton")
    assert [(link.item, link.votes) for link in report_links(report)] == [(second, 1), (first, 0)]


def test_a_rejected_match_is_never_revived(incident, report, manager):
    a_claim(report)
    photo = a_photo(incident)
    reject_link(report, photo, user=manager)
    find_claims_anew(report, "Alton", "Kent")
    link_items(incident.pk, [photo.pk])
    set_link_votes(report, photo, 50)
    assert not report_links(report)
    assert not incident_links(incident)
    assert items_of(rejected_links(report)) == [photo]


def test_a_copy_does_not_take_the_place_of_a_rejected_or_disliked_photo(incident, report, manager):
    a_claim(report)
    photo, other = a_photo(incident), a_photo(incident)
    copy = a_photo(incident, duplicate_of=photo)
    set_link_votes(report, photo, -1)
    assert items_of(report_links(report)) == [other, photo]
    reject_link(report, photo, user=manager)
    a_photo(incident, duplicate_of=photo)
    assert items_of(report_links(report)) == [other]
    undo_verdict(report, copy, user=manager)
    assert items_of(report_links(report)) == [other, photo]


def test_a_confirmed_link_comes_first_and_outlives_what_the_machine_thinks(incident, report, manager):
    claim = a_claim(report)
    liked, confirmed = a_photo(incident), a_photo(incident, taken_at=None)
    set_link_votes(report, liked, 30)
    confirm_link(report, confirmed, user=manager)
    assert items_of(report_links(report)) == [confirmed, liked]
    Item.objects.filter(pk=confirmed.pk).update(subject_ids=[])
    link_items(incident.pk, [confirmed.pk])
    assert items_of(claim_links(claim)) == [confirmed, liked]
    find_claims_anew(report)
    assert [reason_for(link) for link in report_links(report)] == ["A person linked this photo to the report."]


def test_a_link_made_by_hand_stays_until_it_is_undone(incident, report, manager):
    claim = a_claim(report)
    photo = a_photo(incident, "Bexley")
    link = add_link(report, photo, user=manager, claim=claim)
    link_report(incident.pk, report.pk)
    assert list(claim_links(claim)) == [link]
    assert link.by_hand
    undo_verdict(report, photo, user=manager)
    assert not report_links(report)


def test_each_change_is_in_the_history_once(incident, report, manager):
    a_claim(report)
    photo = a_photo(incident)
    for service in (confirm_link, confirm_link, reject_link, undo_verdict, undo_verdict, add_link):
        service(report, photo, user=manager)
    set_link_votes(report, photo, 2, user=manager)
    changes = Change.objects.filter(user=manager, incident=incident).order_by("id")
    assert [(change.action, change.before["state"]) for change in changes] == [
        ("confirm link", "suggested"),
        ("reject link", "confirmed"),
        ("undo verdict on link", "rejected"),
        ("add link", "suggested"),
        ("vote on link", "confirmed"),
    ]


def test_links_that_make_no_sense_are_refused_with_the_cause(db):
    incident = make_incident(started_at=ISSUED)
    report, photo = a_report(incident), a_photo(incident)
    for cause, item, claim in [
        ("another incident", a_photo(make_incident()), None),
        ("flagged", a_photo(incident, hidden=True), None),
        ("before the incident", a_photo(incident, taken_at=ISSUED - timedelta(days=1)), None),
        ("another report", photo, a_claim(a_report(incident))),
        ("denied", photo, a_claim(report, stance="denied")),
    ]:
        with pytest.raises(Refused, match=cause):
            add_link(report, item, user=None, claim=claim)
    with pytest.raises(Refused, match="not linked"):
        confirm_link(report, photo, user=None)
    assert not report_links(report)
