"""In 0.1.0 this made the triggers of the changes feed, which now belong to the tables that they watch."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("feedback", "0001_initial")]
