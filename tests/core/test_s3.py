import socket
import threading
from contextlib import suppress

import pytest

from core import files, s3
from core.models import Job
from media.services.intake import add_item
from media.submissions import Submission
from tests.factories import make_photo

HEADERS = b"HTTP/1.1 200 OK\r\nContent-Length: 5000\r\nConnection: close\r\n\r\n"


@pytest.fixture(params=["before it answers", "halfway through a file"])
def hanging_store(request):
    callers = []

    def serve(listener):
        with suppress(OSError):
            while True:
                callers.append(caller := listener.accept()[0])
                if request.param == "halfway through a file":
                    caller.sendall(HEADERS if caller.recv(65536).startswith(b"HEAD") else HEADERS + b"part")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, args=[listener], daemon=True).start()
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        yield {
            "endpoint_url": address,
            "bucket_name": "store",
            "access_key": "a",
            "secret_key": "b",
            "region_name": "x",
        }
    for caller in callers:
        caller.close()


def test_photos_wait_while_the_store_hangs(incident, analyse, hanging_store, monkeypatch):
    add_item(incident, Submission(ref="roof", file=make_photo(), file_name="roof.jpg"))
    with monkeypatch.context() as outage:
        outage.setattr(s3, "READ_SECONDS", 0.2)
        outage.setattr(files, "default_storage", s3.ImpatientS3Storage(**hanging_store))
        analyse(failing=True)
    job = Job.objects.get()
    assert (job.state, job.attempts) == (Job.State.WAITING, 0)
    assert "The file store is not answering" in job.error

    Job.objects.update(retry_at=None)
    analyse()
    assert incident.items.get().status == "ready"
