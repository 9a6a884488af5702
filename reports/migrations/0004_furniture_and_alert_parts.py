"""The migration before this one has queued every report to be read again."""

from django.db import migrations, models

# Until then, an alert is one part.
ONE_PART = """
UPDATE reports_report SET alert = (alert - '{event,urgency,severity,certainty,areas}'::text[]) || jsonb_build_object(
    'is_all_clear', false,
    'parts', jsonb_build_array((alert - '{key,status,message_type,references}'::text[]) || '{"is_all_clear": false}')
) WHERE alert IS NOT NULL
"""


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0003_proposals_and_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="passage",
            name="is_furniture",
            field=models.BooleanField(default=False, help_text="A menu, a link or a letterhead. It states nothing."),
        ),
        migrations.AlterField(
            model_name="claim",
            name="stance",
            field=models.CharField(
                choices=[
                    ("stated", "stated"),
                    ("denied", "denied"),
                    ("forecast", "forecast"),
                    ("historical", "historical"),
                    ("ended", "ended"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunSQL([ONE_PART]),
    ]
