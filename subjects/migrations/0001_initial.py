"""This app's share of the tables that 0.1.0 kept in `vocabulary`, under their names there."""

import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    replaces = [('vocabulary', '0001_initial')]

    dependencies = [
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Subject',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(max_length=60, unique=True)),
                ('name', models.CharField(max_length=100)),
                ('terms', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text='How reports and captions say it.', size=None)),
                ('senses', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text='WordNet senses, such as flood.n.01.', size=None)),
                ('synonyms', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text='The words of those senses.', size=None)),
                ('descriptions', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text='How it looks in a photo.', size=None)),
                ('severity', models.FloatField(default=0.5, help_text='From 0 to 1. It orders hotspots, and never hides one.', validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1)])),
                ('is_further', models.BooleanField(default=False, help_text="It never displaces an item's main subject.", verbose_name='only ever a further subject')),
                ('updated_at', models.DateTimeField(auto_now=True)),
                ('parent', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='children', to='subjects.subject')),
            ],
            options={
                'db_table': 'vocabulary_subject',
                'ordering': ['id'],
            },
        ),
    ]
