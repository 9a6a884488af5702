"""One command's use of a service: it is started if need be, and stops when its last user leaves."""

import fcntl
import json
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import IO, Self

from core.errors import Unavailable
from madis.embedded.keeper import Service

START_SECONDS = 120


class Lease:
    def __init__(self, service: Service, logs: Path) -> None:
        self.service = service
        self.log = logs / f"{service.name}.log"
        self._keeper: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self._users = self.service.open_lock("users")
        fcntl.flock(self._users, fcntl.LOCK_SH)
        self.ensure_running()
        return self

    def __exit__(self, *error: object) -> None:
        """If this was the last user, wait until the service has stopped."""
        self._users.close()
        while self._has_no_users() and self._has_keeper():
            time.sleep(0.01)
        with self.service.open_lock("users") as users:
            fcntl.flock(users, fcntl.LOCK_SH)  # a stopping keeper holds this exclusively
        if self._keeper and not self._has_keeper():
            self._keeper.wait()

    def ensure_running(self) -> None:
        with self.service.open_lock("keeper") as lock:
            if not _try_to_take(lock):
                return
            if self._keeper:
                self._keeper.wait()
            description = json.dumps(asdict(self.service))
            with self.log.open("ab") as log:
                self._keeper = subprocess.Popen(
                    [sys.executable, "-P", "-m", "madis.embedded.keeper", description, str(lock.fileno())],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    pass_fds=[lock.fileno()],
                    start_new_session=True,  # out of Ctrl-C's reach: other commands may still need it
                )

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not is_ready():
            if time.monotonic() > deadline:
                last_lines = "\n".join(self.log.read_text(errors="replace").splitlines()[-5:])
                raise Unavailable(f"The {self.service.name} did not start. {self.log} ends with:\n{last_lines}")
            self.ensure_running()
            time.sleep(0.02)

    def _has_no_users(self) -> bool:
        with self.service.open_lock("users") as lock:
            return _try_to_take(lock)

    def _has_keeper(self) -> bool:
        with self.service.open_lock("keeper") as lock:
            return not _try_to_take(lock)


def _try_to_take(lock: IO[str]) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
