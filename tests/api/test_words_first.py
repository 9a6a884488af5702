"""An urgent item's words arrive ahead of its file, and the two are one item with one alert."""

import pytest

from media.models import Item
from tests.api.clients import client_for, problem
from tests.factories import make_photo, make_user, make_video

CALL = {"ref": "a", "caption": "Two people on a roof", "urgent": True, "sending": "tap-1"}
WORDS = CALL | {"file_follows": True}


def test_the_words_alert_at_once_and_the_photo_joins_them(responder, manager, analyse):
    first = responder.post("items/", WORDS)
    assert (first.status_code, first.json()["kind"], first.json()["awaits_file"]) == (201, "message", True)
    [alert] = manager.ids("alerts/")
    analyse()
    assert responder.upload(make_photo(1, position=(26.142, -81.7948)), **CALL).status_code == 200
    assert responder.post("items/", WORDS).status_code == 200  # a retry that was overtaken
    analyse()
    [item] = responder.rows("items/")
    assert (item["id"], item["kind"], item["awaits_file"]) == (first.json()["id"], "photo", False)
    assert item["thumbnail"] and item["place"]["name"] == "Naples"
    assert manager.ids("alerts/") == [alert]
    assert manager.read("items/counts/", kind="photo")["total"] == manager.read("items/counts/")["total"] == 1


def test_the_file_may_overtake_its_words(responder):
    assert responder.upload(make_photo(1), **CALL).status_code == 201
    late = responder.post("items/", WORDS | {"lat": 26.1, "lon": -81.8})
    assert (late.status_code, late.json()["lat"], late.json()["awaits_file"]) == (200, 26.1, False)


def test_a_clip_that_follows_is_made_playable(responder, analyse, tmp_path):
    responder.post("items/", WORDS)
    make_video(clip := tmp_path / "clip.mp4")
    responder.upload(clip.read_bytes(), "clip.mp4", **CALL)
    analyse()
    [item] = responder.rows("items/")
    assert item["kind"] == "video" and item["video"]


def test_a_damaged_photo_costs_only_the_photo_and_says_so(responder, analyse):
    responder.post("items/", WORDS | {"address": "Naples"})
    responder.upload(make_photo(1).getvalue()[:900], **CALL)
    analyse(failing=True)
    [item] = responder.rows("items/")
    assert (item["kind"], item["status"], item["awaits_file"]) == ("message", "ready", False)
    assert item["error"] and item["place"]["name"] == "Naples"


def test_only_the_promised_file_may_follow(incident, responder):
    responder.post("items/", CALL | {"ref": "plain"})
    assert problem(responder.upload(make_photo(1), ref="plain")) == (409, "ref")
    responder.post("items/", WORDS)
    assert client_for(make_user(incident), incident).upload(make_photo(1), ref="a").status_code == 201
    assert responder.upload(make_photo(1), "a").json()["ref"] != "a"  # a file's name is no promise
    assert responder.upload(make_photo(2), ref="a").status_code == 200
    assert problem(responder.upload(make_photo(3), ref="a")) == (409, "ref")


@pytest.mark.parametrize("fields, refusal", [({"ref": ""}, (400, "ref")), ({"sending": "x" * 256}, (413, "sending"))])
def test_what_could_not_be_joined_is_refused(responder, fields, refusal):
    assert problem(responder.post("items/", WORDS | fields)) == refusal
    assert not Item.objects.exists()


def test_photos_of_one_sending_are_one_alert_and_the_next_sending_is_another(responder, manager, analyse):
    for tap in (1, 2):
        sent = {"urgent": True, "sending": f"tap-{tap}"}
        responder.post("items/", sent | {"ref": f"{tap}-0", "file_follows": True})
        for shot in range(3):
            responder.upload(make_photo(10 * tap + shot), ref=f"{tap}-{shot}", **sent)
    analyse()
    assert [alert["count"] for alert in manager.rows("alerts/")] == [3, 3]
