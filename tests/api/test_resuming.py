"""Files that arrive in parts, on the disk and on S3."""

import base64
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from core import files, limits
from core.api.parsers import PART_OF_A_FILE
from core.jobs import INSTALLATION, TIME_PASSED, announce
from madis.operations.inventory import referenced_files, verify
from media.models import Item, Upload
from tests.api.clients import client_for, problem
from tests.factories import make_photo, make_user

PHOTO = make_photo(3).getvalue()
LENGTH = len(PHOTO)


def begin(client, length=LENGTH, name="señal.jpg"):
    metadata = f"filetype aW1hZ2U=,filename {base64.b64encode(name.encode()).decode()}"
    return client.post("uploads/", headers={"Upload-Length": str(length), "Upload-Metadata": metadata})


def send(client, url, start, end=None, content=PHOTO, **headers):
    headers = {"Upload-Offset": str(start), "Tus-Resumable": "1.0.0"} | headers
    return client.generic("PATCH", url, content[start:end], PART_OF_A_FILE, headers=headers)


def offset(client, url):
    return int(client.head(url)["Upload-Offset"])


def stored_parts(url):
    return files.listing(f"uploads/{url.split('/')[-2]}")[1]


@pytest.fixture
def url(responder):
    return begin(responder)["Location"]


def test_a_file_in_parts_is_the_item_that_it_would_have_been_whole(storage, responder, url, analyse):
    assert send(responder, url, 0, 1000)["Upload-Offset"] == "1000"
    assert problem(responder.post(f"{url}item/", {"ref": "a"})) == (409, "upload")
    assert send(responder, url, offset(responder, url)).status_code == 204
    answers = [responder.post(f"{url}item/", {"ref": "a", "caption": "Flood"})]
    analyse()
    assert stored_parts(url) == []
    answers += [responder.post(f"{url}item/", {"ref": "a"}), responder.upload(PHOTO, ref="a", caption="Flood")]
    assert [answer.status_code for answer in answers] == [201, 200, 200]
    item = Item.objects.get()
    assert (item.file_name, item.status, default_storage.open(item.original).read()) == ("señal.jpg", "ready", PHOTO)


def test_whatever_is_sent_again_or_out_of_turn_the_file_is_whole(responder):
    ends = st.integers(0, len(PHOTO))

    @settings(max_examples=15)
    @given(st.lists(st.tuples(st.none() | ends, ends), max_size=6))
    def sending(attempts):
        url, stored = begin(responder)["Location"], 0
        for start, end in attempts:
            start = stored if start is None else start
            assert send(responder, url, start, end).status_code == (204 if start == stored else 409)
            stored = max(stored, end) if start == stored else stored
        send(responder, url, offset(responder, url))
        assert responder.post(f"{url}item/", {"ref": "a"}).status_code in (200, 201)  # 409 if a byte differed

    responder.upload(PHOTO, ref="a")
    sending()


def test_a_part_that_was_stored_but_never_counted_does_no_harm(storage, responder, url):
    with transaction.atomic():
        send(responder, url, 0, 2000)
        transaction.set_rollback(True)  # as when the server is killed
    send(responder, url, 0, 500)
    send(responder, url, 500)
    responder.post(f"{url}item/", {})
    assert default_storage.open(Item.objects.get().original).read() == PHOTO


def test_a_part_that_storage_has_lost_is_asked_for_again(storage, responder, url):
    send(responder, url, 0, 500)
    send(responder, url, 500)
    default_storage.delete(Upload.objects.get().part_key(500))
    assert problem(responder.post(f"{url}item/", {})) == (409, "upload")
    assert offset(responder, url) == 500
    send(responder, url, 500)
    assert responder.post(f"{url}item/", {}).status_code == 201


def test_abandoned_parts_are_swept_and_the_others_are_no_orphans(storage, responder, analyse):
    abandoned, given_up, _ = urls = [begin(responder)["Location"] for _ in range(3)]
    for url in urls:
        send(responder, url, 0, 500)
    long_ago = timezone.now() - timedelta(days=limits.UPLOAD_DAYS, minutes=1)
    Upload.objects.filter(pk=abandoned.split("/")[-2]).update(moved_at=long_ago)
    announce(TIME_PASSED, INSTALLATION)
    analyse()
    assert [len(stored_parts(url)) for url in urls] == [0, 1, 1]
    responder.delete(given_up)
    analyse()
    assert [(responder.head(url).status_code, len(stored_parts(url))) for url in urls] == [(404, 0), (404, 0), (200, 1)]
    assert not [found for found in verify(referenced_files()) if found and "uploads" in found.key]


def test_past_the_most_unfinished_uploads_the_stalest_makes_room(responder, monkeypatch):
    monkeypatch.setattr(limits, "UNFINISHED_UPLOADS", 2)
    urls = [begin(responder)["Location"] for _ in range(2)]
    send(responder, urls[0], 0, 10)
    urls.append(begin(responder)["Location"])
    assert [responder.head(url).status_code for url in urls] == [200, 404, 200]


def test_an_upload_is_only_its_senders(incident, responder, manager, url):
    for other in (manager, client_for(make_user(incident), incident)):
        answers = [other.head(url), send(other, url, 0), other.post(f"{url}item/", {}), other.delete(url)]
        assert {answer.status_code for answer in answers} == {404}
    assert responder.head("uploads/nonsense/").status_code == 404


def test_what_cannot_be_used_is_refused_and_changes_nothing(responder, url):
    assert problem(begin(responder, limits.FILE_BYTES + 1)) == (413, "file")
    assert problem(begin(responder, 0)) == (400, "file")
    assert problem(begin(responder, "-1")) == (400, "Upload-Length")
    assert problem(begin(responder, name="x" * 256)) == (400, "filename")
    assert send(responder, url, 0, content=PHOTO + b"more").status_code == 400
    assert send(responder, url, 0, **{"Tus-Resumable": "0.2.2"}).status_code == 412
    assert responder.patch(url, {}, headers={"Upload-Offset": "0"}).status_code == 415
    assert (Upload.objects.count(), offset(responder, url)) == (1, 0)
    assert responder.options("uploads/")["Tus-Max-Size"] == str(limits.FILE_BYTES)
