"""This app's share of the tables that 0.1.0 kept in `situation`, under their names there."""

import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    replaces = [('situation', '0001_initial')]

    dependencies = [
        ('incidents', '0001_initial'),
        ('media', '0001_initial'),
        ('reports', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Update',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('start', models.PositiveIntegerField(default=0, help_text="Where it begins in the caption or the report's text.")),
                ('page', models.PositiveIntegerField(blank=True, null=True)),
                ('text', models.TextField()),
                ('about', models.TextField(blank=True, help_text='The places that it is about, where it does not name them itself.')),
                ('at', models.DateTimeField(help_text="The source's own time or, if it has none, when it was received.")),
                ('is_dated', models.BooleanField(default=True, help_text="Whether that time is the source's own.")),
                ('salience', models.FloatField()),
                ('facts', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text='Any new one makes it an update.', size=None)),
                ('vector', models.BinaryField(help_text='Its embedding, as half-precision numbers.')),
                ('is_issued', models.BooleanField(default=False)),
                ('is_decided', models.BooleanField(default=False)),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
                ('item', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='updates', to='media.item')),
                ('report', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='updates', to='reports.report')),
            ],
            options={
                'db_table': 'situation_update',
            },
        ),
        migrations.AddIndex(
            model_name='update',
            index=models.Index(fields=['incident', 'at'], name='update_by_time'),
        ),
        migrations.AddIndex(
            model_name='update',
            index=models.Index(condition=models.Q(('is_issued', True)), fields=['incident', 'at'], name='update_issued'),
        ),
        migrations.AddIndex(
            model_name='update',
            index=models.Index(condition=models.Q(('is_decided', False)), fields=['incident', 'at'], name='update_undecided'),
        ),
    ]
