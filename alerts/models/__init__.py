from alerts.models.alerts import Alert, ClaimCheck, State
from alerts.models.bursts import Burst, Signal, Tally

__all__ = ["Alert", "Burst", "ClaimCheck", "Signal", "State", "Tally"]
