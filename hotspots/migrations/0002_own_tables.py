from django.db import migrations

from core.upgrades import relabel, rename_stage

TABLES = ["subevent", "backlog", "lattice", "cell", "member", "anchor"]


class Migration(migrations.Migration):
    dependencies = [
        ("hotspots", "0001_initial"),
        ("incidents", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        *(migrations.AlterModelTable(model, None) for model in TABLES),
        relabel("situation", "hotspots", [*TABLES, "wrongitem"]),
        rename_stage("situation.subevents-note", "hotspots.note-items"),
        rename_stage("situation.subevents", "hotspots.regroup"),
        rename_stage("situation.subevents-reweigh", "hotspots.reweigh"),
    ]
