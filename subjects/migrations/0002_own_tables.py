from django.db import migrations

from core.upgrades import relabel

TABLES = ["subject"]


class Migration(migrations.Migration):
    dependencies = [
        ("subjects", "0001_initial"),
        ("incidents", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        *(migrations.AlterModelTable(model, None) for model in TABLES),
        relabel("vocabulary", "subjects", TABLES),
    ]
