import json

import pytest

from tests.console.world import signed_in, url
from tests.factories import make_photo, make_user


@pytest.fixture
def send(incident):
    client = signed_in(make_user(incident, "manager"))

    def send(*files, cut=0):
        body = json.dumps([[name, len(content)] for name, content in files]).encode() + b"\n"
        body += b"".join(content for _, content in files)
        return client.post(url(incident, "upload"), body[: len(body) - cut], "application/octet-stream")

    return send


def results(response):
    *lines, last = map(json.loads, b"".join(response.streaming_content).splitlines())
    assert last == {"end": ""}
    return {line["label"]: line["result"] for line in lines}


def test_each_file_and_row_gets_a_result(incident, send):
    files = [
        ("day 1/IMG_1.jpg", make_photo(1).read()),
        ("day 2/IMG_1.jpg", make_photo(2).read()),
        ("day 1/list.csv", b"file,caption\nIMG_1.jpg,Bridge\n/etc/hostname,Not sent\n"),
        ("../../sitrep.txt", b"Flooding in Naples."),
        ("broken.jpg", b"not a picture"),
    ]
    assert results(send(*files)) == {
        "day 1/list.csv, row 2": "added",
        "day 1/list.csv, row 3": "refused",
        "day 2/IMG_1.jpg": "added",
        "sitrep.txt": "added",
        "broken.jpg": "refused",
    }
    assert sorted(incident.items.values_list("caption", flat=True)) == ["", "Bridge"]
    assert "added" not in results(send(*files)).values()


def test_an_upload_that_was_cut_short_stores_nothing(incident, send):
    assert send(("a.txt", b"Whole."), ("b.jpg", make_photo().read()), cut=10).status_code == 400
    assert not incident.items.exists() and not incident.reports.exists()
