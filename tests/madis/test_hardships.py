"""A full disk, no network, treacherous files and a long import."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.factories import make_photo
from tests.installation import CHECKOUT, Installation, wait_for
from tests.madis.crews import upload
from tests.madis.job import LINKS, links_of, run_job
from tests.madis.treacherous import CRASHES, HANGS

pytestmark = pytest.mark.slow
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="it mounts a disk or makes a network namespace")


@pytest.fixture
def on_a_small_disk():
    with Installation() as home:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=500m,mode=755", "small", home.folder], check=True)
        try:
            yield home
        finally:
            home.stop()
            subprocess.run(["umount", home.folder], check=True)


@needs_root
def test_a_full_disk_refuses_clearly_and_damages_nothing(on_a_small_disk):
    home = on_a_small_disk.up()
    run_job(home, "full")
    client = home.client(home.add_user("crew", "responder", "full")[1])
    with (ballast := home.folder / "ballast").open("wb") as file:
        os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(home.folder).free)

    for number in (0, 1):
        refusal = upload(client, "full", number)
        assert refusal.status_code == 503 and "disk is full" in refusal.text
    assert "disk is full" in home.run("backup", home.folder / "backup.zip", status=1).stderr
    # PostgreSQL drops this cache now and then, and refuses connections until it can write it again.
    for cache in home.home.glob("database/*/base/*/pg_internal.init"):
        cache.rename(cache.with_suffix(".aside"))
    assert "disk is full" in home.run("backup", home.folder / "backup.zip", status=1).stderr

    ballast.unlink()
    wait_for(lambda: upload(client, "full", 0).status_code == 201)
    run_job(home, "full")
    assert links_of(home, "full") >= LINKS and "all sound" in home.run("verify").stdout


@needs_root
def test_the_main_job_runs_with_only_loopback():
    script = 'ip link set lo up && exec "$0" -m pytest -q tests/madis/test_main_job.py tests/madis/test_demo.py -m ""'
    done = subprocess.run(["unshare", "--net", "sh", "-c", script, sys.executable], cwd=CHECKOUT, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


def test_a_file_that_crashes_or_hangs_its_decoder_fails_alone():
    with Installation(DJANGO_SETTINGS_MODULE="tests.madis.treacherous") as home:
        (folder := home.folder / "photos").mkdir()
        for name, size in {"a": (64, 48), "crash": CRASHES, "hang": HANGS, "z": (48, 64)}.items():
            (folder / f"{name}.jpg").write_bytes(make_photo(size=size).read())
        causes = home.run("import", folder, "--incident", "bad", status=1).stderr
        assert "crash.jpg: the worker crashed on it" in causes and "hang.jpg: it took longer than the limit" in causes
        statuses = {item["ref"]: item["status"] for item in home.export("items", "bad")}
        assert statuses == {"a.jpg": "ready", "crash.jpg": "failed", "hang.jpg": "failed", "z.jpg": "ready"}


def test_a_fresh_upload_overtakes_a_long_import(installation):
    (folder := installation.folder / "many").mkdir()
    for seed in range(400):
        (folder / f"{seed}.jpg").write_bytes(make_photo(1000 + seed).read())
    client = installation.client(installation.add_user("overtaker", "responder", "busy")[1])

    def statuses():
        return {item["ref"]: item["status"] for item in installation.export("items", "busy")}

    with subprocess.Popen(installation.command("import", folder, "--incident", "busy"), env=installation.environment):
        wait_for(lambda: len(statuses()) == 400)
        address = f"/api/v1/incidents/busy/items/{upload(client, 'busy', 0).json()['id']}/"
        wait_for(lambda: client.get(address).json()["status"] == "ready")
        assert list(statuses().values()).count("pending") > 100
