import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from media.models import Item
from places.gazetteer.entries import WIDE_KINDS
from places.models import Place
from reports.models import Link
from reports.reasons import reason_for
from reports.selectors import incident_links, report_links
from reports.services.linking import link_items, link_report
from subjects.models import Subject
from tests.factories import make_incident, make_item
from tests.reports.linked import ISSUED, a_claim, a_photo, a_report, items_of, place


@pytest.fixture
def report(incident):
    return a_report(incident)


def test_an_item_links_only_where_place_and_subject_both_agree(incident, report):
    a_claim(report)
    right = a_photo(incident)
    a_photo(incident, "Bexley")
    a_photo(incident, subject="landslide")
    a_photo(make_incident())
    link_report(incident.pk, report.pk)
    assert items_of(report_links(report)) == [right]


def test_the_reason_says_what_agrees(incident, report):
    a_claim(report)
    a_photo(incident, taken_at=ISSUED - timedelta(hours=5), subject_source="machine")
    assert reason_for(report_links(report).get()) == (
        "The report states flooding in Alton. This photo appears to show flooding and was taken in Alton. "
        "It dates from 5 hours before the report."
    )


def test_a_claim_reaches_narrower_and_further_subjects_but_not_wider_ones(incident, report):
    a_claim(report, subject="fire")
    a_claim(report, subject="rescue-needed")
    a_claim(report, subject="flooding", where="Bexley")
    narrower = a_photo(incident, subject="wildfire")
    further = a_photo(incident, subject_ids=[Subject.objects.get(slug="rescue-needed").pk])
    a_photo(incident, "Bexley", subject="water")
    assert set(items_of(report_links(report))) == {narrower, further}


def test_a_county_claim_ranks_below_the_weakest_town_claim_and_says_so(incident, report):
    a_claim(report, "Kent")
    a_claim(report, "Alton", "water", basis="neighbour")
    in_county = a_photo(incident, "Bexley")
    in_town = a_photo(incident, taken_at=None, subject_source="machine", position_source="machine")
    first, second = report_links(report)
    assert (first.item, second.item) == (in_town, in_county)
    assert second.is_regional
    assert not first.is_regional
    assert reason_for(second).startswith("County-level match only.")
    assert "Bexley, within Kent" in reason_for(second)


@pytest.mark.parametrize("kind", sorted(WIDE_KINDS))
def test_every_wide_kind_of_place_ranks_below_a_town(incident, report, kind):
    in_town, elsewhere = a_photo(incident), a_photo(incident, "Bexley")
    a_claim(report, "Kent")
    a_claim(report, "Alton")
    Place.objects.filter(name="Kent").update(kind=kind)
    link_report(incident.pk, report.pk)
    first, second = report_links(report)
    assert (first.item, first.claim.place_name, second.item) == (in_town, "Alton", elsewhere)


def test_items_nearer_in_time_come_first_and_one_with_no_time_last(incident, report):
    a_claim(report)
    undated, old, recent = (
        a_photo(incident, taken_at=time) for time in (None, ISSUED - timedelta(days=20), ISSUED - timedelta(hours=3))
    )
    assert items_of(report_links(report)) == [recent, old, undated]


def test_with_no_start_set_a_photo_from_long_before_the_report_is_no_evidence_nor_is_its_copy(incident, report):
    a_claim(report)
    old = a_photo(incident, taken_at=ISSUED - timedelta(days=400))
    a_photo(incident, taken_at=None, duplicate_of=old)
    recent = a_photo(incident, taken_at=ISSUED - timedelta(days=30))
    assert [link.item for link in Link.objects.all()] == [recent]


def test_a_photo_from_before_the_disaster_is_never_evidence(db):
    incident = make_incident(started_at=ISSUED - timedelta(days=1))
    report = a_report(incident)
    a_photo(incident, taken_at=ISSUED - timedelta(days=2))
    a_claim(report)
    a_photo(incident, taken_at=ISSUED - timedelta(days=3))
    after = a_photo(incident)
    assert items_of(report_links(report)) == [after]


@pytest.mark.parametrize(
    "fields", [{"stance": "denied"}, {"stance": "forecast"}, {"stance": "historical"}, {"is_too_wide": True}]
)
def test_only_what_is_stated_of_a_definite_place_links(incident, report, fields):
    a_photo(incident)
    a_claim(report, **fields)
    a_photo(incident)
    assert not Link.objects.exists()


@pytest.mark.parametrize("standing", ["cancelled", "test", "superseded"])
def test_an_alert_that_is_not_in_force_links_nothing(incident, standing):
    a_claim(a_report(incident, standing=standing))
    a_photo(incident)
    assert not Link.objects.exists()


def test_an_alerts_outline_narrows_its_place(incident, report):
    a_claim(report, "Kent", outlines=["((-82,26.9),(-80,26.9),(-80,27.05),(-82,27.05))"])
    inside = a_photo(incident)
    a_photo(incident, "Bexley")
    assert items_of(report_links(report)) == [inside]


def test_a_flagged_item_is_gone_at_once_and_returns_when_restored(incident, report):
    a_claim(report)
    photo = a_photo(incident)
    Item.objects.update(hidden=True)
    assert not report_links(report)
    assert not incident_links(incident)
    link_items(incident.pk, [photo.pk])
    assert not Link.objects.exists()
    Item.objects.update(hidden=False)
    link_items(incident.pk, [photo.pk])
    assert items_of(report_links(report)) == [photo]


def test_relinking_keeps_the_ids_of_links_that_still_hold(incident, report):
    a_claim(report)
    stays, moves = a_photo(incident), a_photo(incident)
    before = Link.objects.get(item=stays).pk
    Item.objects.filter(pk=moves.pk).update(place_ids=[place("Bexley").pk])
    link_items(incident.pk, [stays.pk, moves.pk])
    assert [link.pk for link in Link.objects.all()] == [before]


SUBJECTS = st.sampled_from(["flooding", "water", "landslide"])
CLAIMS = st.tuples(st.just(a_claim), st.sampled_from(["Alton", "Bexley", "Kent"]), SUBJECTS)
PHOTOS = st.tuples(st.just(a_photo), st.sampled_from(["Alton", "Bexley"]), SUBJECTS)


@settings(max_examples=12)
@given(st.lists(CLAIMS | PHOTOS, min_size=3, max_size=7, unique=True), st.randoms())
def test_links_are_the_same_whatever_arrives_first(db, arrivals, chance):
    def links_after(order):
        incident = make_incident()
        report = a_report(incident)
        for make, where, subject in order:
            make(report if make is a_claim else incident, where, subject)
        return sorted(
            (link.claim.text, link.item.place.name, link.item.subject.slug, link.rank)
            for link in incident_links(incident)
        )

    assert links_after(arrivals) == links_after(chance.sample(arrivals, len(arrivals)))


@pytest.mark.django_db(transaction=True)
def test_a_report_and_an_item_linked_at_the_same_moment_make_one_link():
    incident = make_incident()
    report = a_report(incident)
    a_claim(report)
    photo = make_item(incident, subject="flooding", place_ids=[place("Alton").pk])
    together = threading.Barrier(4)

    def run(link, target):
        together.wait()
        with transaction.atomic():
            link(incident.pk, target)
        connection.close()

    jobs = [(link_report, report.pk), (link_items, [photo.pk])] * 2
    threads = [threading.Thread(target=run, args=job) for job in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [link.item for link in Link.objects.all()] == [photo]
