"""The released MADIS, taken from git's history and installed with its own pins."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from tests.installation import CHECKOUT, Installation, wait_for

COMMIT = "2c7abfc672580df6977500fb08caa691ff3c219f"
RECORDED = Path(__file__).parent / "0.1.0"


class Release(Installation):
    def __init__(self, folder):
        """Installs it in `folder`."""
        self.checkout, python = folder / "checkout", folder / "environment/bin/python"
        self.checkout.mkdir()
        archive = subprocess.run(["git", "archive", COMMIT], cwd=CHECKOUT, capture_output=True)
        assert archive.returncode == 0, f"This needs a clone with its whole history: {archive.stderr.decode()}"
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=self.checkout, check=True)
        for words in (
            ["venv", "--python", sys.executable, folder / "environment"],
            ["pip", "install", "--system-certs", "--python", python, "--constraint", "requirements/pins.txt", "."],
        ):
            subprocess.run([sys.executable, "-m", "uv", "--quiet", *words], cwd=self.checkout, check=True)
        super().__init__(python=python, PYTHONPATH="", PYTHONSAFEPATH="1", PYTHONDONTWRITEBYTECODE="")
        self.working_folder = self.folder  # it imports from there first, so in the checkout it would run today's code
        assert self.shell("import madis; print(madis.__file__)").startswith(str(folder))

    def manage(self, *words):
        command = [self.python, self.checkout / "manage.py", *words]
        done = subprocess.run(command, env=self.environment, cwd=self.working_folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def shell(self, code):
        return self.manage("shell", "--no-imports", "--command", code)

    def workers(self):
        first = psutil.Process(int((self.home / "run/worker.pid").read_text().split()[0]))
        return [first, *first.children(recursive=True)]

    def freeze_workers(self):
        tell_each(self.workers(), psutil.Process.suspend)

    def thaw_workers(self):
        tell_each(self.workers(), psutil.Process.resume)

    def kill(self):
        """Everything at once, with no chance to tidy up or to restart another."""
        family = [psutil.Process(self.server.pid), *self.processes()]
        tell_each(family, psutil.Process.suspend)
        family = {*family, *self.processes()}
        tell_each(family, psutil.Process.kill)
        self.server.communicate()
        self.server = None
        wait_for(lambda: not any(process.is_running() for process in family))


def tell_each(processes, action):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            action(process)
