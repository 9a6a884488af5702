"""A real home with its own database, broker, workers and web server, driven as a user would."""

import csv
import io
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil

CHECKOUT = Path(__file__).parent.parent


def wait_for(condition, seconds=300):
    """Poll until `condition` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


def copy_home(home, to):
    subprocess.run(["cp", "-a", home, to], check=True)  # shutil would lose the database's owner


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Installation:
    def __init__(self, copy_of=None, *, python=sys.executable, **environment):
        self.python = python
        self.folder = Path(tempfile.mkdtemp(prefix="madis-"))
        self.folder.chmod(0o755)  # PostgreSQL runs unprivileged when the tests run as root
        self.home = self.folder / "home"
        if copy_of:
            copy_home(copy_of, self.home)
        inherited = {k: v for k, v in os.environ.items() if k not in ("DJANGO_SETTINGS_MODULE", "MADIS_SECRET_KEY")}
        self.environment = inherited | {"MADIS_HOME": str(self.home), "PYTHONPATH": str(CHECKOUT)} | environment
        self.server = self.url = self.admin_password = self.working_folder = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def command(self, *words):
        return [self.python, "-m", "madis", *map(str, words)]

    def run(self, *words, status=0):
        """Run one `madis` command, and check its exit status."""
        command = self.command(*words)
        done = subprocess.run(command, env=self.environment, cwd=self.working_folder, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def manage(self, *words, **environment):
        """What one `manage.py` command prints."""
        command = [sys.executable, CHECKOUT / "manage.py", *words]
        done = subprocess.run(command, env=self.environment | environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def export(self, what, incident, *options):
        return list(csv.DictReader(io.StringIO(self.run("export", what, "--incident", incident, *options).stdout)))

    def up(self, *options, command="up", port=None):
        """Start the server, and return once it says that it is ready."""
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        words = self.command(command, "--port", self.port, *options)
        self.server = subprocess.Popen(
            words, env=self.environment, cwd=self.working_folder, stdout=subprocess.PIPE, text=True
        )
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.server.stdout.readline()
            assert line, f"the server ended: {self.greeting}"
            self.greeting += line
        if found := re.search(r"as admin with the password (\S+)", self.greeting):
            self.admin_password = found[1]
        return self

    def stop(self):
        if self.server:
            self.server.send_signal(signal.SIGINT)
            self.server.communicate(timeout=90)
            self.server = None

    def add_user(self, name, role, incident):
        """Returns their password, if they are new, and an API token."""
        printed = self.run("user", "add", name, "--role", role, "--incident", incident).stdout
        password = re.search(r"Password: (\S+)", printed)
        return password and password[1], printed.split()[-1]

    def client(self, token):
        return httpx.Client(base_url=self.url, headers={"Authorization": f"Bearer {token}"}, timeout=60)

    def service(self, name):
        """The main process of `database`, `broker`, `worker` or `web-PORT`."""
        return psutil.Process(int((self.home / "run" / f"{name}.pid").read_text().split()[0]))

    def processes(self):
        """Every process of the running server, for checking later that none is left."""
        return psutil.Process(self.server.pid).children(recursive=True)
