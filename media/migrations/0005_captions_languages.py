import django.contrib.postgres.indexes
import django.contrib.postgres.search
from django.conf import settings
from django.db import migrations, models

from core.upgrades import queue


class Migration(migrations.Migration):
    dependencies = [
        ("incidents", "0002_assumed_start"),
        ("media", "0004_tally_triggers"),
        ("places", "0002_own_tables"),
        ("subjects", "0004_terms_in_other_languages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="language",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="The caption's: en, es, fr, pt, or und for any that is not read.",
                max_length=3,
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="search_words",
            field=models.TextField(
                blank=True, db_default="", editable=False, help_text="What the English index of captions would miss."
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=django.contrib.postgres.indexes.GinIndex(
                django.contrib.postgres.search.SearchVector("search_words", config="simple"), name="item_by_other_words"
            ),
        ),
        queue(
            "media.understand",
            "SELECT incident_id, id FROM media_item WHERE status = 'ready' AND caption <> '' ORDER BY id DESC",
        ),
    ]
