"""The services that one command needs, started in order and released in reverse."""

import errno
import os
import socket
from contextlib import ExitStack
from typing import Self

import django
import psycopg
from django.conf import settings
from django.db import OperationalError, connections

from core.errors import Unavailable
from core.files import DISK_FULL
from core.outages import is_outage
from madis.embedded import programs
from madis.embedded.keeper import Service
from madis.embedded.lease import Lease
from madis.embedded.listening import Listener
from madis.home import Home
from madis.upgrading import migrate


class Stack:
    """`with Stack() as stack` gives a migrated database and a ready Django. Workers and web are added on request."""

    def __init__(self, *, migrate: bool = True) -> None:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "madis.settings")
        self.home: Home = settings.HOME
        self._migrate = migrate
        self._leases: list[Lease] = []
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        self.home.create()
        try:
            self._start_database()
        except BaseException as error:
            self._exits.close()
            _explain_outage(error)
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        connections.close_all()
        self._exits.close()
        _explain_outage(error)

    def start_broker(self) -> None:
        if settings.EMBEDDED_BROKER:
            self._use(programs.broker(self.home)).wait_until(self._broker_answers)

    def start_workers(self) -> None:
        self.start_broker()
        self._use(programs.worker(self.home, self._in_use()))

    def start_web(self, listener: Listener) -> Lease:
        return self._use(programs.web(self.home, listener, self._in_use()))

    def revive(self) -> None:
        """Replace any keeper that was killed."""
        for lease in self._leases:
            lease.ensure_running()

    def _use(self, service: Service) -> Lease:
        lease = self._exits.enter_context(Lease(service, self.home.logs))
        self._leases.append(lease)
        return lease

    def _in_use(self) -> list[str]:
        return [lease.service.name for lease in self._leases if lease.service.name in ("database", "broker")]

    def _start_database(self) -> None:
        lease = self._use(programs.database(self.home)) if settings.EMBEDDED_DATABASE else None
        django.setup()  # while the database starts
        if lease:
            lease.wait_until(self._database_answers)
        if self._migrate:
            migrate()

    def _database_answers(self) -> bool:
        try:
            psycopg.connect(host=str(self.home.sockets), port=5432, user="madis", dbname="postgres").close()
        except psycopg.OperationalError as error:
            if _is_disk_full(error):
                raise Unavailable(DISK_FULL) from error
            return False
        return True

    def _broker_answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.home.sockets / "valkey.sock")) == 0


def _explain_outage(error: BaseException | None) -> None:
    if isinstance(error, OperationalError) and is_outage(error):
        cause = DISK_FULL if _is_disk_full(error.__cause__) else f"The database is not answering: {error}"
        raise Unavailable(cause) from error


def _is_disk_full(error: BaseException | None) -> bool:
    """A refused connection comes with words alone, and no code."""
    return isinstance(error, psycopg.errors.DiskFull) or os.strerror(errno.ENOSPC) in str(error)
