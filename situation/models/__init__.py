"""A file for each job."""

from situation.models.alerts import Alert, ClaimCheck, State
from situation.models.bursts import Burst, Signal, Tally
from situation.models.relevance import WrongItem
from situation.models.subevents import Anchor, Backlog, Cell, Lattice, Member, SubEvent
from situation.models.updates import Update

__all__ = [
    "Alert",
    "Anchor",
    "Backlog",
    "Burst",
    "Cell",
    "ClaimCheck",
    "Lattice",
    "Member",
    "Signal",
    "State",
    "SubEvent",
    "Tally",
    "Update",
    "WrongItem",
]
