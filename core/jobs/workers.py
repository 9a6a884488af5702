"""Which process runs a job, so that a crash on the job can be told from a restart of its whole worker."""

import os
import socket

import psutil


def this_process() -> str:
    """Its machine, its Celery worker and itself."""
    return f"{socket.gethostname()} {os.getppid()} {os.getpid()}"


def is_on_this_machine(process: str) -> bool:
    return process.rsplit(" ", 2)[0] == socket.gethostname()


def died_alone(process: str) -> bool:
    """Whether it is gone while its worker, which is also ours, lives on."""
    worker, _, pid = process.rpartition(" ")
    return worker == this_process().rpartition(" ")[0] and not psutil.pid_exists(int(pid))
