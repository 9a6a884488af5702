"""A file for each job."""

from situation.models.alerts import Alert, ClaimCheck, State
from situation.models.bursts import Burst, Signal, Tally
from situation.models.updates import Update

__all__ = ["Alert", "Burst", "ClaimCheck", "Signal", "State", "Tally", "Update"]
