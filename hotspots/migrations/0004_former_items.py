from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("hotspots", "0003_regroup_at_once")]
    operations = [
        migrations.AddField(
            "subevent",
            "former_ids",
            ArrayField(
                models.BigIntegerField(),
                blank=True,
                default=list,
                help_text="Once it has ended, the items that can bring it back.",
            ),
        ),
    ]
