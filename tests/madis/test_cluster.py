"""Separate web and worker processes that share no folder."""

import hashlib
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from core.api.parsers import PART_OF_A_FILE
from tests.installation import Installation, free_port, wait_for
from tests.madis.crews import upload_until_acknowledged
from tests.madis.external import external_services, running
from tests.madis.job import LINKS, links_of, run_job
from tests.madis.stalling import LARGE, Phones, send_large_file

pytestmark = pytest.mark.slow


def is_healthy(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/healthz").is_success


@pytest.fixture(scope="module")
def cluster():
    with ExitStack() as parts:
        environment = parts.enter_context(external_services(parts.enter_context(Installation()).folder))
        web, *others = homes = [parts.enter_context(Installation(**environment)) for _ in range(3)]
        web.port = port = free_port()
        web.url = f"http://127.0.0.1:{port}"
        parts.enter_context(running(web.command("web", "--port", port), env=web.environment))
        web.workers = [
            parts.enter_context(running(home.command("worker", "--processes", 1), env=home.environment))
            for home in others
        ]
        wait_for(lambda: is_healthy(web.url))
        yield web
        assert not [file for home in homes for file in (home.home / "files").rglob("*")]


def test_two_workers_share_the_uploads_and_the_web_server_serves_what_they_made(cluster):
    client = cluster.client(cluster.add_user("chief", "manager", "shared")[1])
    for number in range(0, 120, 2):
        upload_until_acknowledged(client, "shared", number)

    def finished():
        items = client.get("/api/v1/incidents/shared/items/", params={"limit": 100}).json()["results"]
        return all(item["status"] == "ready" for item in items) and items

    items = wait_for(finished)
    assert len(items) == 60
    assert client.get(items[0]["thumbnail"]).content.startswith(b"\xff\xd8")
    item = client.get(f"/api/v1/incidents/shared/items/{items[0]['id']}/").json()
    assert hashlib.sha256(client.get(item["original"]).content).hexdigest() == item["sha256"]
    for worker in cluster.workers:  # only a process that has analysed a photo has the model's runtime mapped
        children = psutil.Process(worker.pid).children(recursive=True)
        assert any("onnxruntime" in mapped.path for child in children for mapped in child.memory_maps())


def test_hundreds_stall_there_and_hold_up_nobody(cluster):
    token = cluster.add_user("crew", "responder", "stalling")[1]
    with cluster.client(token) as api, Phones(cluster, token, "stalling") as phones:
        download = send_large_file(api, phones.items)
        for _ in range(60):
            phones.stall_in_every_way(download)
        api.timeout = 30  # well within the deadline
        assert api.post(phones.items, json={"caption": "On the roof", "urgent": True}).status_code == 201
        assert api.get(download).content == LARGE


def test_an_upload_goes_on_at_another_web_server(cluster):
    token, port = cluster.add_user("driver", "responder", "resuming")[1], free_port()
    with (
        Installation(**{name: value for name, value in cluster.environment.items() if name != "MADIS_HOME"}) as other,
        running(other.command("web", "--port", port), env=other.environment),
        cluster.client(token) as api,
    ):
        wait_for(lambda: is_healthy(f"http://127.0.0.1:{port}"))
        here = api.post("/api/v1/incidents/resuming/uploads/", headers={"Upload-Length": str(len(LARGE))})
        urls = [httpx.URL(here.headers["Location"]).copy_with(port=each) for each in (cluster.port, port)]
        for turn, start in enumerate(range(0, len(LARGE), 3_000_000)):
            headers = {"Content-Type": PART_OF_A_FILE, "Upload-Offset": str(start)}
            api.patch(urls[turn % 2], content=LARGE[start:][:3_000_000], headers=headers).raise_for_status()
        item = api.post(f"{urls[1]}item/", json={}).json()
        assert api.get(f"/api/v1/files/items/{item['id']}/original").content == LARGE


def test_the_main_job_runs_there_and_its_backup_restores_onto_a_laptop(cluster):
    run_job(cluster, "cluster-job")
    assert links_of(cluster, "cluster-job") == LINKS
    assert "all sound" in cluster.run("verify").stdout
    cluster.run("backup", backup := cluster.folder / "backup.zip")
    with Installation() as laptop:
        laptop.run("restore", backup)
        assert links_of(laptop, "cluster-job") == LINKS
        assert "all sound" in laptop.run("verify").stdout
