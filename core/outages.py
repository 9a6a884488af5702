"""Telling a fault of the installation, which passes, from a fault of the input, which doesn't."""

from django.db import InterfaceError, OperationalError

from core.errors import Unavailable

# Classes of SQLSTATE: connection, rollback, resources, a lock not to be had, an operator's doing, the system's.
# The driver calls more than these "operational", such as a row that is too large for its index.
PASSING_STATES = ("08", "28", "40", "53", "55P03", "57", "58")


def is_outage(error: BaseException | None) -> bool:
    if isinstance(error, OperationalError):
        state = getattr(error.__cause__, "sqlstate", None)
        return state is None or state.startswith(PASSING_STATES)
    return isinstance(error, Unavailable | InterfaceError)
