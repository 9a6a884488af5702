import pytest

from media.models import Item
from reports.services.linking import link_report
from tests.api.clients import client_for, problem
from tests.factories import make_incident, make_item, make_user
from tests.reports.linked import a_claim, a_photo, a_report, place


@pytest.fixture
def report(incident):
    return a_claim(a_report(incident)).report


@pytest.fixture
def photos(incident, report):
    return [a_photo(incident).pk for _ in range(3)]


def vote(client, report, items, value):
    assert client.post(f"reports/{report.pk}/votes/", {"items": items, "vote": value}).status_code == 204


def standing(client, report):
    rows = client.rows(f"reports/{report.pk}/photos/")
    return [(row["item"]["id"], row["votes"], row["my_vote"]) for row in rows]


def test_votes_rerank_at_once_and_each_user_has_one(report, photos, responder, manager):
    first, second, third = photos
    for _ in range(2):
        vote(responder, report, [second, third], 1)
    vote(manager, report, [third], 1)
    assert standing(responder, report) == [(third, 2, 1), (second, 1, 1), (first, 0, 0)]
    vote(responder, report, [second], -1)
    vote(responder, report, [third], 0)
    assert standing(responder, report) == [(third, 1, 0), (first, 0, 0), (second, -1, -1)]


def test_voting_on_two_copies_of_a_picture_is_one_vote(incident, report, photos, responder):
    copy = a_photo(incident, duplicate_of_id=photos[2]).pk
    vote(responder, report, [copy, photos[2]], 1)
    vote(responder, report, [copy], 1)
    assert standing(responder, report)[0] == (photos[2], 1, 1)


def test_a_queued_vote_passes_over_a_flagged_item_but_not_a_strangers(report, photos, responder):
    responder.post("flags/", {"items": [photos[0]]})
    stranger = make_item(make_incident()).pk
    assert problem(responder.post(f"reports/{report.pk}/votes/", {"items": [stranger], "vote": 1})) == (400, "items")
    vote(responder, report, photos[:2], 1)
    assert standing(responder, report) == [(photos[1], 1, 1), (photos[2], 0, 0)]


def test_a_manager_restores_a_flagged_photo_and_a_late_retry_does_not_hide_it(incident, photos, responder, manager):
    flag = {"items": photos[:1], "note": "Shows a victim"}
    assert [responder.post("flags/", flag).status_code for _ in range(2)] == [204, 204]
    [row] = manager.rows("flags/")
    assert [(each["user"], each["note"]) for each in row["flags"]] == [(responder.user.username, "Shows a victim")]
    manager.post("flags/restore/", {"items": photos[:1]})
    responder.post("flags/", flag)
    assert photos[0] in responder.ids("items/")
    client_for(make_user(incident), incident).post("flags/", flag)
    assert photos[0] not in responder.ids("items/")
    assert Item.objects.count() == 3


def test_a_flag_can_be_taken_back_only_by_whoever_raised_it(photos, responder, manager):
    responder.post("flags/", {"items": photos[:2]})
    manager.post("flags/", {"items": photos[1:]})
    responder.post("flags/withdraw/", {"items": photos})
    assert responder.ids("items/") == photos[:1]


def test_verdicts_and_links_by_hand_outlast_relinking(incident, report, photos, manager):
    unlinked = a_photo(incident, "Bexley", "wildfire").pk
    address = f"reports/{report.pk}/"
    manager.post(address + "verdicts/", {"items": [photos[2]], "state": "confirmed"})
    manager.post(address + "verdicts/", {"items": [photos[0]], "state": "rejected"})
    assert problem(manager.post(address + "links/", {"items": [unlinked], "claim": 10**9})) == (400, "claim")
    manager.post(address + "links/", {"items": [unlinked]})
    link_report(incident.pk, report.pk)
    assert manager.ids(address + "photos/") == [photos[2], unlinked, photos[1]]
    assert manager.ids(address + "rejected/") == [photos[0]]


def test_a_wrong_subject_waits_for_a_manager_and_then_is_a_persons_label(incident, responder, manager):
    item = a_photo(incident, subject_source="machine")
    objection = {"items": [item.pk], "about": "subject", "subject": "landslide"}
    responder.post("objections/", objection)
    assert responder.read(f"items/{item.pk}/")["subject"] == "flooding"
    [waiting] = manager.rows("objections/")
    assert manager.put(f"objections/{waiting['id']}/", {"state": "accepted"}).status_code == 204
    shown = responder.read(f"items/{item.pk}/")
    assert (shown["subject"], shown["subject_source"]) == ("landslide", "person")
    responder.post("objections/", objection)
    assert manager.rows("objections/") == []


def test_a_managers_wrong_place_corrects_at_once(incident, manager):
    item, wrong = a_photo(incident), {"about": "place", "subject": "landslide"}
    assert problem(manager.post("objections/", {"items": [item.pk], **wrong})) == (400, "subject")
    manager.post("objections/", {"items": [item.pk], "about": "place", "place": place("Bexley").pk})
    assert manager.read(f"items/{item.pk}/")["place"]["name"] == "Bexley"


def test_a_correction_is_recorded_and_can_be_undone(photos, manager):
    given = {"items": photos[:1], "subjects": [], "taken_at": "2030-01-01T08:00:00+01:00"}
    labelled, timed = manager.post("corrections/", given).json()["changes"]
    assert timed["user"] == manager.user.username
    assert manager.read(f"items/{photos[0]}/")["subject"] is None
    manager.post(f"history/{labelled['id']}/undo/")
    shown = manager.read(f"items/{photos[0]}/")
    assert (shown["subject"], shown["taken_at"]) == ("flooding", "2030-01-01T08:00:00+01:00")
    assert problem(manager.post("corrections/", {"items": photos, "lat": 1})) == (400, "lon")
