import io

import pytest
from botocore.exceptions import ResponseStreamingError
from django.core.files.storage import default_storage
from PIL import Image

from core.api import downloads
from media.decoding.formats import open_photo
from media.models import Item
from media.renditions import save_stills
from tests.api.clients import client_for, content_of
from tests.factories import make_incident, make_photo, make_user

PHOTO = make_photo(size=(800, 600), position=(26.1, -81.8)).getvalue()


@pytest.fixture
def sent(storage, responder):
    item = Item.objects.get(pk=responder.upload(PHOTO, 'a "b".jpg').json()["id"])
    save_stills(item, open_photo(io.BytesIO(PHOTO)))
    Item.objects.update(width=800, height=600)
    return responder.read(f"items/{item.pk}/")


def test_a_private_photo_does_not_open_by_its_url(incident, responder, sent):
    outsider = client_for(make_user(make_incident(), "manager"), incident)
    for url in (sent["thumbnail"], sent["display"], sent["original"]):
        assert responder.get(url).status_code == 200
        assert client_for(None, incident).get(url).status_code == 401
        assert outsider.get(url).status_code == 404


def test_the_original_is_an_attachment_for_managers_and_its_sender(incident, manager, sent):
    response = manager.get(sent["original"])
    assert content_of(response) == PHOTO
    assert response["Content-Disposition"].startswith("attachment")
    colleague = client_for(make_user(incident), incident)
    assert colleague.get(sent["original"]).status_code == 403
    assert colleague.read(f"items/{sent['id']}/")["original"] is None


def test_a_thumbnail_is_small_and_may_be_kept_only_by_asking_again(responder, sent):
    response = responder.get(sent["thumbnail"], HTTP_ACCEPT="image/*", HTTP_ACCEPT_ENCODING="gzip")
    assert Image.open(io.BytesIO(content_of(response))).size == (320, 240)
    assert set(response["Cache-Control"].split(", ")) == {"private", "no-cache"}
    assert responder.get(sent["thumbnail"], HTTP_IF_NONE_MATCH=response["ETag"]).status_code == 304


@pytest.mark.parametrize(
    "header, status, part",
    [
        ("bytes=0-9", 206, slice(10)),
        ("bytes=100-", 206, slice(100, None)),
        ("bytes=-20", 206, slice(-20, None)),
        ("bytes=5-99999999", 206, slice(5, None)),
        ("bytes=9-5", 200, slice(None)),
        ("bytes=0-1,5-6", 200, slice(None)),
    ],
)
def test_a_range_gives_those_bytes(responder, sent, header, status, part):
    response = responder.get(sent["original"], HTTP_RANGE=header)
    assert (response.status_code, content_of(response)) == (status, PHOTO[part])
    assert int(response["Content-Length"]) == len(PHOTO[part])


def test_a_range_past_the_end_names_the_size(responder, sent):
    response = responder.get(sent["original"], HTTP_RANGE="bytes=99999999-")
    assert (response.status_code, response["Content-Range"]) == (416, f"bytes */{len(PHOTO)}")


def test_a_download_goes_on_where_the_store_hung_up(responder, sent, monkeypatch):
    class HangingUp(io.BytesIO):
        def read(self, size):
            if self.tell():
                raise ResponseStreamingError(error="reset")
            return super().read(1000)

    monkeypatch.setattr(downloads, "_open_at", lambda key, span: HangingUp(PHOTO[span.start :]))
    assert content_of(responder.get(sent["original"])) == PHOTO


def test_a_missing_file_is_reported(responder, sent):
    default_storage.delete(Item.objects.get().original)
    response = responder.get(sent["original"])
    assert response.status_code == 503
    assert "madis verify" in response.json()["message"]
