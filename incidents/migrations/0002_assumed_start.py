from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("incidents", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="incident",
            name="assumed_start",
            field=models.DateTimeField(
                editable=False, help_text="Inferred from the first reports. It counts while no start is set.", null=True
            ),
        ),
    ]
