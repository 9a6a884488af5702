from django.db import migrations

from core.upgrades import relabel, rename_stage

TABLES = ["alert", "burst", "claimcheck", "signal", "tally"]


class Migration(migrations.Migration):
    dependencies = [
        ("alerts", "0001_initial"),
        ("incidents", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        *(migrations.AlterModelTable(model, None) for model in TABLES),
        relabel("situation", "alerts", TABLES),
        rename_stage("situation.urgent", "alerts.raise-urgent"),
        rename_stage("situation.tally", "alerts.tally-items"),
        rename_stage("situation.bursts", "alerts.find-bursts"),
        rename_stage("situation.subevent-alerts", "alerts.watch-subevents"),
    ]
