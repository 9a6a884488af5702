"""The triggers that tell the changes feed of every write, however it is made."""

from django.db import migrations

SHOWN_OF_A_REPORT = (
    "id, incident_id, title, source, issued_at, issued_day_only, status, error, standing, expires_at, language, pages"
)
OF_REPORT = (
    "SELECT DISTINCT incident_id, 'links', id FROM reports_report WHERE id = ANY(ARRAY(SELECT report_id FROM {}))"
)
# Each table, the columns whose change counts, and the notices for its changed rows.
WATCHED = [
    ("media_item", "*", "SELECT incident_id, 'item', id FROM {}"),
    ("reports_report", SHOWN_OF_A_REPORT, "SELECT incident_id, 'report', id FROM {}"),
    ("reports_claim", "*", OF_REPORT),
    ("reports_link", "*", OF_REPORT),
]
EVENTS = [
    ("insert", "NEW TABLE added", "added"),
    ("update", "OLD TABLE removed NEW TABLE added", "(SELECT {0} FROM added EXCEPT SELECT {0} FROM removed) changed"),
    ("delete", "OLD TABLE removed", "removed"),
]
TRIGGER = """
CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
    INSERT INTO feedback_notice (incident_id, kind, target) {notices};
    RETURN NULL;
END $$;
CREATE TRIGGER {name} AFTER {event} ON {table} REFERENCING {tables} EXECUTE FUNCTION {name}();
"""


class Migration(migrations.Migration):
    dependencies = [("feedback", "0001_initial")]

    operations = [
        migrations.RunSQL(
            [
                TRIGGER.format(
                    name=f"notice_{table}_{event}",
                    event=event,
                    table=table,
                    tables=tables,
                    notices=notices.format(rows.format(columns)),
                )
            ],
            f"DROP FUNCTION notice_{table}_{event} CASCADE",
        )
        for table, columns, notices in WATCHED
        for event, tables, rows in EVENTS
    ]
