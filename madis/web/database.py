"""Sparing a busy server the query with which Django tests its database connection before each request."""

import select
import threading
import time
from typing import Any

from django.db import connection

TRUSTED_SECONDS = 10  # after longer, a firewall may have dropped it without a word

_thread = threading.local()


def trust_quiet_connection(**_: Any) -> None:
    """A database that stops or dies closes its end, and that shows on the socket. Runs after Django's own receiver."""
    now = time.monotonic()
    if connection.connection is None or connection.connection.closed:
        return
    if now > getattr(_thread, "trusted_until", 0):
        _thread.trusted_until = now + TRUSTED_SECONDS
        return
    waiting = select.poll()
    waiting.register(connection.connection.fileno(), select.POLLIN)
    connection.health_check_done = not waiting.poll(0)
