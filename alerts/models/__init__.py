from alerts.models import changes
from alerts.models.alerts import NEEDS_CREW, UNRESOLVED, Alert, Answer, Call, ClaimCheck, State
from alerts.models.assignments import Assignment, Reply
from alerts.models.bursts import Burst, Signal, Tally
from alerts.models.notifications import Notification, Recipient

__all__ = [
    "NEEDS_CREW",
    "UNRESOLVED",
    "Alert",
    "Answer",
    "Assignment",
    "Burst",
    "Call",
    "ClaimCheck",
    "Notification",
    "Recipient",
    "Reply",
    "Signal",
    "State",
    "Tally",
    "changes",
]
