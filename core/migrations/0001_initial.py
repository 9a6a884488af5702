import django.contrib.postgres.operations
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        django.contrib.postgres.operations.CreateExtension(
            name='vector',
        ),
        django.contrib.postgres.operations.CreateExtension(
            name='pg_trgm',
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.CharField(max_length=60)),
                ('scope', models.BigIntegerField(help_text="The incident's id, or 0 for the whole installation.")),
                ('target', models.BigIntegerField(help_text='The id of the row to work on.')),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('running', 'Running'), ('failed', 'Failed')], default='waiting', max_length=10)),
                ('priority', models.SmallIntegerField(choices=[(0, 'field'), (1, 'bulk')], default=0)),
                ('queued_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retry_at', models.DateTimeField(blank=True, null=True)),
                ('attempts', models.SmallIntegerField(default=0)),
                ('error', models.TextField(blank=True)),
                ('started_at', models.DateTimeField(blank=True, null=True)),
                ('machine', models.CharField(blank=True, max_length=255)),
                ('token', models.BigIntegerField(blank=True, help_text='The lock that its worker holds while alive.', null=True)),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('state', 'waiting')), fields=['priority', 'queued_at', 'id'], name='job_next'), models.Index(condition=models.Q(('state', 'waiting')), fields=['stage', 'scope', 'priority', 'queued_at', 'id'], name='job_batch'), models.Index(fields=['stage', 'target'], name='job_target'), models.Index(condition=models.Q(('state', 'waiting'), _negated=True), fields=['state'], name='job_taken')],
            },
        ),
    ]
