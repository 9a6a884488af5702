"""What people do about alerts, and about claims that have no photo yet."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from alerts.models import Alert, ClaimCheck, State
from core import limits
from core.errors import Refused
from core.text import storable, within_limit
from incidents import history
from reports.models import Claim


@transaction.atomic
def acknowledge(alert: Alert, user: User | None) -> Alert:
    """Note that somebody has seen the alert. The first to do so stays on record."""
    alert = Alert.objects.select_for_update(no_key=True).get(pk=alert.pk)
    if alert.acknowledged_at is None:
        alert.acknowledged_at, alert.acknowledged_by = timezone.now(), user
        alert.save(update_fields=["acknowledged_at", "acknowledged_by"])
        history.record(alert.incident, user, "acknowledged", alert)
    return alert


@transaction.atomic
def set_alert_state(
    alert: Alert, user: User | None, state: str, *, assignee: str | None = None, note: str | None = None
) -> Alert:
    """Open, assign or check an urgent alert, which acknowledges it too. None keeps the assignee or note."""
    if not alert.has_state:
        raise Refused("only an urgent item's alert is assigned or checked; acknowledge this one", field="state")
    alert = acknowledge(alert, user)
    _set_state(alert, user, state, assignee, note)
    return alert


@transaction.atomic
def set_claim_state(
    claim: Claim, user: User | None, state: str, *, assignee: str | None = None, note: str | None = None
) -> ClaimCheck:
    """Open, assign or check a claim, and with it every other claim of that subject at that place."""
    if not claim.takes_evidence:
        raise Refused("only a claim that something happened at a particular place can be checked", field="state")
    check, _ = ClaimCheck.objects.select_for_update(no_key=True).get_or_create(
        incident_id=claim.incident_id, place_id=claim.place_id, subject_id=claim.subject_id
    )
    _set_state(check, user, state, assignee, note)
    return check


def _set_state(row: Alert | ClaimCheck, user: User | None, state: str, assignee: str | None, note: str | None) -> None:
    if state not in State.values:
        raise Refused(f"the state must be one of {', '.join(State.values)}", field="state")
    before = {"state": row.state, "assignee": row.assignee, "note": row.note}
    after = {
        "state": state,
        "assignee": "" if state == State.OPEN else _text(assignee, row.assignee, "assignee", limits.NAME_CHARACTERS),
        "note": _text(note, row.note, "note", limits.CAPTION_CHARACTERS),
    }
    if state == State.ASSIGNED and not after["assignee"]:
        raise Refused("name the crew or person that it is assigned to", field="assignee")
    if after == before:
        return
    row.state, row.assignee, row.note = after["state"], after["assignee"], after["note"]
    row.state_at, row.state_by = timezone.now(), user
    row.save(update_fields=[*after, "state_at", "state_by"])
    history.record(row.incident, user, "set state", row, before, after)


def _text(given: str | None, kept: str, field: str, most: int) -> str:
    return within_limit(kept if given is None else storable(given).strip(), most, field)
