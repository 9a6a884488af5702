import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from core.upgrades import queue


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_claims_without_a_lock"),
        ("incidents", "0001_initial"),
        ("media", "0004_tally_triggers"),
        ("places", "0002_own_tables"),
        ("reports", "0002_triggers"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "step",
                    models.CharField(help_text='What passed it over, such as "reading" or "tables".', max_length=20),
                ),
                ("text", models.TextField()),
            ],
            options={
                "ordering": ["step", "id"],
            },
        ),
        migrations.CreateModel(
            name="OwnMeasure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(help_text="Stands for it in figures, the API and exports.", max_length=60)),
                ("name", models.CharField(max_length=60)),
                (
                    "wordings",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(),
                        help_text="How reports put it, starting with its name.",
                        size=None,
                    ),
                ),
                ("is_tracked", models.BooleanField(default=True)),
            ],
        ),
        migrations.AddField(
            model_name="claim",
            name="struck",
            field=models.BooleanField(default=False, help_text="A manager said that the report does not claim it."),
        ),
        migrations.AddField(
            model_name="figure",
            name="confirmed_at",
            field=models.DateTimeField(blank=True, help_text="When a manager accepted or marked it.", null=True),
        ),
        migrations.AddField(
            model_name="figure",
            name="doubt",
            field=models.TextField(blank=True, help_text="Why it was proposed, and not simply taken."),
        ),
        migrations.AddField(
            model_name="figure",
            name="overruled",
            field=models.BooleanField(
                default=False, help_text="A manager chose another of the report's figures for it."
            ),
        ),
        migrations.AlterField(
            model_name="claim",
            name="basis",
            field=models.CharField(
                choices=[
                    ("person", "person"),
                    ("sentence", "sentence"),
                    ("table", "table"),
                    ("alert", "alert"),
                    ("heading", "heading"),
                    ("neighbour", "neighbour"),
                ],
                help_text="What joins the subject to the place.",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="figure",
            name="measure",
            field=models.CharField(blank=True, help_text="Built in, or an own key.", max_length=60),
        ),
        migrations.AlterField(
            model_name="figure",
            name="place",
            field=models.ForeignKey(
                blank=True,
                help_text="For a total, what its report covers. Empty for the whole area.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="places.place",
            ),
        ),
        migrations.AddIndex(
            model_name="figure",
            index=models.Index(
                condition=models.Q(("doubt", ""), _negated=True), fields=["incident"], name="figure_in_doubt"
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="report",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="reports.report"
            ),
        ),
        migrations.AddField(
            model_name="ownmeasure",
            name="incident",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="measures",
                to="incidents.incident",
            ),
        ),
        migrations.AddConstraint(
            model_name="ownmeasure",
            constraint=models.UniqueConstraint(fields=("incident", "key"), name="one_measure_for_a_key"),
        ),
        # Text, claims and figures are all read differently now. The latest come first.
        queue("reports.read", "SELECT incident_id, id FROM reports_report WHERE status <> 'pending' ORDER BY id DESC"),
        queue(
            "reports.find-message-figures",
            "SELECT incident_id, id FROM media_item WHERE caption <> '' ORDER BY id DESC",
        ),
    ]
