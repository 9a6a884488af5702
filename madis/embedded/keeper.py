"""A small process that keeps one service running for as long as anybody uses it.

Each user holds a shared lock on the service's `users` file. The kernel drops that lock however the user ends, so the
keeper stops the service even after kill -9.
"""

import fcntl
import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import psutil

STOP_SECONDS = 30
RESTART_SECONDS = 0.5


@dataclass(frozen=True)
class Service:
    name: str
    command: list[str]
    run: str  # the folder of locks
    stop_signal: int = signal.SIGTERM
    user: tuple[int, int] | None = None
    needs: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)

    def open_lock(self, role: str, name: str | None = None) -> IO[str]:
        return Path(self.run, f"{name or self.name}.{role}").open("a")

    @property
    def record(self) -> Path:
        return Path(self.run, f"{self.name}.pid")


def keep(service: Service, keeper_lock: int) -> None:
    needed = [service.open_lock("users", name) for name in service.needs]
    for lock in needed:
        fcntl.flock(lock, fcntl.LOCK_SH)
    users, unused = service.open_lock("users"), threading.Event()

    def wait_until_unused() -> None:
        fcntl.flock(users, fcntl.LOCK_EX)  # newcomers now wait until this process has gone
        unused.set()

    threading.Thread(target=wait_until_unused, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: unused.set())
    _stop_orphan(service)
    while not unused.is_set():
        child = _start(service)
        while child.poll() is None and not unused.wait(0.2):
            pass
        _stop(child, service.stop_signal)
        unused.wait(RESTART_SECONDS)
    service.record.unlink(missing_ok=True)
    for lock in needed:
        lock.close()
    os.close(keeper_lock)


def _start(service: Service) -> psutil.Popen:
    identity = {"user": service.user[0], "group": service.user[1], "extra_groups": []} if service.user else {}
    child = psutil.Popen(
        service.command,
        env=os.environ | service.environment,
        stdin=subprocess.DEVNULL,
        cwd="/",
        start_new_session=True,
        **identity,
    )
    with suppress(OSError, psutil.Error):  # a full disk must not stop the service
        service.record.write_text(f"{child.pid} {child.create_time()}")
    return child


def _stop(process: psutil.Process, stop_signal: int) -> None:
    family = []
    with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
        family = process.children(recursive=True)
        process.send_signal(stop_signal)
        process.wait(STOP_SECONDS)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    while any(_is_alive(member) for member in family):
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        psutil.wait_procs(family, timeout=0.02)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _stop_orphan(service: Service) -> None:
    """Stop what a killed keeper left running. The start time tells it from a stranger with a reused id."""
    with suppress(FileNotFoundError, ValueError, psutil.NoSuchProcess):
        pid, started = service.record.read_text().split()
        orphan = psutil.Process(int(pid))
        if abs(orphan.create_time() - float(started)) < 1:
            _stop(orphan, service.stop_signal)


if __name__ == "__main__":
    keep(Service(**json.loads(sys.argv[1])), int(sys.argv[2]))
