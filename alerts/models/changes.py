"""The notices that calls and assignments add to the changes feed."""

from alerts.models.alerts import Alert, Call, ClaimCheck
from alerts.models.assignments import Assignment
from feedback.models.changes import watch

ASSIGNMENTS = (
    "SELECT incident_id, 'assignment', id FROM alerts_assignment "
    "WHERE is_current AND {column} = ANY(ARRAY(SELECT id FROM {{}}))"
).format
CALLS = "SELECT incident_id, 'call', item_id FROM alerts_call WHERE alert_id = ANY(ARRAY(SELECT id FROM {}))"

watch(Alert, "SELECT incident_id, 'alert', id FROM {} WHERE kind = 'urgent'")
watch(Alert, ASSIGNMENTS(column="alert_id"), "id, note, what, place_id, located_by_id", name="assignment_notice")
# Not every column, or each of 5,000 forwards would add a notice for all that came before it.
watch(Alert, CALLS, "id, state, assignee, answer, acknowledged_at", name="call_notice")
watch(Call, "SELECT incident_id, 'call', item_id FROM {}", "item_id, incident_id, alert_id")
watch(ClaimCheck, ASSIGNMENTS(column="claim_check_id"), "id, note")
watch(Assignment, "SELECT incident_id, 'assignment', id FROM {}")
