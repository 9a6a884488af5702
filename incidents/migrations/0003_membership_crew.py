from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("incidents", "0002_assumed_start"),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="crew",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="They see what is assigned to this name, as to their own.",
                max_length=255,
            ),
        ),
    ]
