from django.db import migrations

from core.upgrades import queue

STORED = """
UPDATE alerts_alert SET likelihood = 1 WHERE kind = 'urgent';

INSERT INTO alerts_call (item_id, incident_id, alert_id, likelihood)
SELECT item_id, incident_id, id, 1 FROM alerts_alert WHERE item_id IS NOT NULL AND NOT is_withdrawn;

INSERT INTO alerts_assignment (incident_id, alert_id, claim_check_id, assignee, assigned_at, assigned_by_id, is_current)
SELECT incident_id, id, NULL, assignee, state_at, state_by_id, true FROM alerts_alert WHERE state = 'assigned'
UNION ALL
SELECT incident_id, NULL, id, assignee, state_at, state_by_id, true FROM alerts_claimcheck WHERE state = 'assigned';
"""
# Flags and the folding of copies kept some of them from alerting.
CALLS = """
SELECT incident_id, id FROM media_item
WHERE (
    urgent OR id IN (SELECT item_id FROM alerts_call)
    OR subject_ids && ARRAY(SELECT id FROM subjects_subject WHERE slug = 'rescue-needed')
)
"""


class Migration(migrations.Migration):
    dependencies = [("alerts", "0004_calls_and_their_triggers")]
    operations = [
        migrations.RunSQL([STORED]),
        queue("alerts.raise-urgent", f"{CALLS} ORDER BY id"),
        queue("media.understand", f"{CALLS} AND duplicate_of_id IS NOT NULL"),
    ]
