import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from core import limits
from media.models import Item
from media.services.corrections import set_hidden
from tests.api.clients import client_for, problem
from tests.factories import make_photo, make_user


def multipart(**fields):
    return encode_multipart(BOUNDARY, {"ref": "a", "caption": "Flood", **fields})


def test_an_upload_is_new_then_a_repeat_then_a_conflict(responder):
    fields = {"ref": "a", "caption": "Flood", "lat": 26.1, "lon": -81.8, "taken_at": "2030-09-12T08:00:00-04:00"}
    first, again = (responder.upload(make_photo(1), **fields) for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert problem(responder.upload(make_photo(2), **fields)) == (409, "ref")
    [row] = responder.rows("items/")
    assert row | fields == row
    assert (row["status"], row["thumbnail"]) == ("pending", None)


def test_two_senders_may_use_one_ref(responder, manager):
    assert responder.upload(make_photo(1), ref="1").status_code == 201
    assert manager.upload(make_photo(2), ref="1").status_code == 201
    assert len(manager.rows("items/")) == 2
    assert len(manager.rows("items/", mine=True)) == 1


def test_a_message_needs_no_file(responder):
    response = responder.post("items/", {"ref": "m", "caption": "Road closed"})
    assert (response.status_code, response.json()["kind"]) == (201, "message")


def test_an_impossible_position_costs_only_the_position(responder):
    receipt = responder.upload(make_photo(), lat=95, lon=0).json()
    assert receipt["lat"] is None
    assert "95" in receipt["warnings"][0]


@pytest.mark.parametrize("field, value", [("lat", "nan"), ("taken_at", "yesterday"), ("taken_at", "0001-01-01T00:00Z")])
def test_an_unreadable_field_is_named(responder, field, value):
    assert problem(responder.upload(make_photo(), **{field: value})) == (400, field)


@pytest.mark.parametrize("content", [b"", b"not a picture"])
def test_a_file_that_is_no_picture_is_refused(responder, content):
    assert problem(responder.upload(content, caption="Flood")) == (400, "file")
    assert not Item.objects.exists()


def test_a_body_without_its_end_stores_nothing(responder):
    body = multipart(file=SimpleUploadedFile("a.jpg", make_photo().getvalue()))
    assert responder.generic("POST", "items/", body[:-300], MULTIPART_CONTENT).status_code == 400
    assert not Item.objects.exists()


def test_an_empty_body_is_a_reason_to_retry(responder):
    response = responder.generic("POST", "items/", b"", MULTIPART_CONTENT, CONTENT_LENGTH="0")
    assert (response.status_code, response["Retry-After"]) == (503, "10")


def test_a_request_past_the_limit_is_refused_unread(responder):
    response = responder.generic("POST", "items/", multipart(), MULTIPART_CONTENT, CONTENT_LENGTH=3 * limits.FILE_BYTES)
    assert problem(response) == (413, "file")
    assert "MB" in response.json()["message"]


def test_a_retry_of_a_flagged_item_succeeds_and_shows_nothing_of_it(incident, responder):
    responder.upload(make_photo(), ref="a")
    set_hidden(incident, Item.objects.all(), True, None)
    response = responder.upload(make_photo(), ref="a")
    assert (response.status_code, response.json()) == (200, {"ref": "a", "flagged": True})


def test_a_runaway_client_is_told_to_wait_and_others_are_not(incident, responder, monkeypatch):
    monkeypatch.setattr(limits, "WRITES_A_MINUTE", 2)
    answers = [responder.post("items/", {"caption": f"Note {n}"}) for n in range(6)]
    throttled = next(answer for answer in answers if answer.status_code == 429)
    assert int(throttled["Retry-After"]) <= 60
    assert client_for(make_user(incident), incident).post("items/", {"caption": "Mine"}).status_code == 201
