from django.db import migrations

from core.upgrades import relabel

TABLES = ["place", "boundary", "placecell", "placekey"]


class Migration(migrations.Migration):
    dependencies = [
        ("places", "0001_initial"),
        ("incidents", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        *(migrations.AlterModelTable(model, None) for model in TABLES),
        relabel("vocabulary", "places", TABLES),
    ]
