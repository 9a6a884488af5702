import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.contrib.postgres.search
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
        ('incidents', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file_name', models.CharField(max_length=255)),
                ('original', models.CharField(help_text="The untouched file's key in storage.", max_length=255)),
                ('sha256', models.CharField(max_length=64)),
                ('size', models.PositiveBigIntegerField(default=0)),
                ('received_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('title', models.CharField(blank=True, max_length=300)),
                ('source', models.CharField(blank=True, help_text='The agency that issued it.', max_length=200)),
                ('issued_at', models.DateTimeField(blank=True, help_text='Empty when unknown; never the time of upload.', null=True)),
                ('issued_day_only', models.BooleanField(default=False, help_text="No hour is given, so the day's end stands for it.")),
                ('issued_basis', models.CharField(blank=True, choices=[('text', "the report's text"), ('file', "the file's properties"), ('person', 'a person')], max_length=10)),
                ('corrected', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=20), blank=True, default=list, help_text='The fields that a person has set.', size=None)),
                ('status', models.CharField(choices=[('pending', 'Pending'), ('ready', 'Ready'), ('failed', 'Failed')], default='pending', max_length=10)),
                ('error', models.TextField(blank=True)),
                ('language', models.CharField(blank=True, max_length=8)),
                ('pages', models.PositiveIntegerField(blank=True, null=True)),
                ('text', models.TextField(blank=True)),
                ('standing', models.CharField(choices=[('current', 'Current'), ('superseded', 'Superseded'), ('cancelled', 'Cancelled'), ('test', 'Test')], default='current', max_length=10)),
                ('alert', models.JSONField(blank=True, help_text='For a CAP message, the fields of `extraction.Alert`.', null=True)),
                ('expires_at', models.DateTimeField(blank=True, null=True)),
                ('incident', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='incidents.incident')),
                ('sender', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Passage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('order', models.PositiveIntegerField()),
                ('kind', models.CharField(choices=[('heading', 'Heading'), ('paragraph', 'Paragraph'), ('list-item', 'List Item'), ('table-row', 'Table Row')], default='paragraph', max_length=10)),
                ('text', models.TextField()),
                ('start', models.PositiveIntegerField(default=0, help_text="Where it begins in the report's text.")),
                ('page', models.PositiveIntegerField(blank=True, null=True)),
                ('level', models.PositiveSmallIntegerField(default=0, help_text="A heading's rank, or a list item's depth.")),
                ('cells', models.JSONField(blank=True, default=list, help_text="A table row's cells: header, text and start.")),
                ('from_ocr', models.BooleanField(default=False)),
                ('words', django.contrib.postgres.search.SearchVectorField(editable=False, null=True)),
                ('parent', models.ForeignKey(blank=True, help_text='Its heading or lead-in.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='children', to='reports.passage')),
                ('report', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='passages', to='reports.report')),
            ],
            options={
                'ordering': ['report_id', 'order'],
            },
        ),
        migrations.AddIndex(
            model_name='report',
            index=models.Index(fields=['incident', 'issued_at'], name='reports_rep_inciden_18a386_idx'),
        ),
        migrations.AddConstraint(
            model_name='report',
            constraint=models.UniqueConstraint(fields=('incident', 'sha256'), name='one_report_for_the_same_bytes'),
        ),
        migrations.AddIndex(
            model_name='passage',
            index=django.contrib.postgres.indexes.GinIndex(fields=['words'], name='reports_pas_words_61724e_gin'),
        ),
        migrations.AddConstraint(
            model_name='passage',
            constraint=models.UniqueConstraint(fields=('report', 'order'), name='one_passage_at_each_position'),
        ),
    ]
