"""Sub-events are now found from the items alone. Their rows stay, and their members hand the ids on."""

from django.apps.registry import Apps
from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models

BULK = 1


def queue_regrouping(apps: Apps, _: object) -> None:
    """One job for each incident does all that the waiting ones would have."""
    job, incident = apps.get_model("core", "Job"), apps.get_model("incidents", "Incident")
    job.objects.filter(stage__in=["hotspots.note-items", "hotspots.reweigh", "hotspots.regroup"]).delete()
    ids = incident.objects.values_list("pk", flat=True)
    job.objects.bulk_create(job(stage="hotspots.regroup", scope=pk, target=pk, priority=BULK) for pk in ids)


class Migration(migrations.Migration):
    dependencies = [
        ("hotspots", "0002_own_tables"),
        ("core", "0001_initial"),
    ]
    operations = [
        migrations.RenameField("subevent", "labels", "words"),
        migrations.AlterField(
            "subevent",
            "words",
            ArrayField(models.TextField(), blank=True, default=list, help_text="As last counted. Show `labels`."),
        ),
        migrations.AddField(
            "subevent",
            "reach_metres",
            models.FloatField(blank=True, help_text="The scales on which its items were grouped.", null=True),
        ),
        migrations.AddField("subevent", "reach_seconds", models.FloatField(blank=True, null=True)),
        migrations.AddField(
            "subevent",
            "digest",
            models.BigIntegerField(default=0, help_text="Of its items when it was described, to tell a change."),
        ),
        migrations.RunSQL(
            "CREATE TEMPORARY TABLE kept_members AS SELECT item_id, subevent_id FROM hotspots_member "
            "WHERE item_id IS NOT NULL AND subevent_id IS NOT NULL"
        ),
        *(migrations.DeleteModel(name) for name in ("Member", "Anchor", "Cell", "Lattice", "Backlog")),
        migrations.CreateModel(
            "Member",
            [
                (
                    "item",
                    models.OneToOneField(
                        "media.item", models.CASCADE, primary_key=True, related_name="member", serialize=False
                    ),
                ),
                ("subevent", models.ForeignKey("hotspots.subevent", models.CASCADE, related_name="members")),
            ],
        ),
        migrations.RunSQL(
            [
                "INSERT INTO hotspots_member (item_id, subevent_id) SELECT item_id, subevent_id FROM kept_members",
                "DROP TABLE kept_members",
            ]
        ),
        migrations.RunPython(queue_regrouping),
    ]
