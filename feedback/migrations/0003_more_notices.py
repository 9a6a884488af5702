from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("feedback", "0002_notices"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("item", "Item"),
                    ("report", "Report"),
                    ("links", "Links"),
                    ("alert", "Alert"),
                    ("assignment", "Assignment"),
                    ("call", "Call"),
                ],
                max_length=12,
            ),
        ),
    ]
