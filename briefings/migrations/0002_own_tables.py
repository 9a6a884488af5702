from django.db import migrations

from core.upgrades import relabel, rename_stage

TABLES = ["update"]


class Migration(migrations.Migration):
    dependencies = [
        ("briefings", "0001_initial"),
        ("incidents", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        *(migrations.AlterModelTable(model, None) for model in TABLES),
        relabel("situation", "briefings", TABLES),
        rename_stage("situation.report-sentences", "briefings.read-reports"),
        rename_stage("situation.item-sentences", "briefings.read-items"),
        rename_stage("situation.updates", "briefings.issue-updates"),
    ]
