"""This app's share of the tables that 0.1.0 kept in `situation`, under their names there."""

import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    replaces = [('situation', '0001_initial')]

    dependencies = [
        ('hotspots', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Alert',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('open', 'Open'), ('assigned', 'Assigned'), ('checked', 'Checked')], default='open', max_length=8)),
                ('assignee', models.CharField(blank=True, help_text='A crew or person, who needs no account.', max_length=255)),
                ('note', models.TextField(blank=True)),
                ('state_at', models.DateTimeField(blank=True, null=True)),
                ('kind', models.CharField(choices=[('urgent', 'urgent item'), ('burst', 'Burst'), ('new-subevent', 'new sub-event'), ('growing-subevent', 'fast-growing sub-event')], max_length=16)),
                ('raised_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('is_withdrawn', models.BooleanField(default=False, help_text='Its grounds have gone. It returns if they do.')),
                ('what', models.TextField()),
                ('words', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text='The words that burst together.', size=None)),
                ('towns', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text='With no one place, the names of its commonest.', size=None)),
                ('since', models.DateTimeField(help_text="By the items' own times.")),
                ('until', models.DateTimeField()),
                ('count', models.PositiveIntegerField(default=1, help_text='Items, counting each sender once an hour.')),
                ('expected', models.FloatField(blank=True, help_text='The count that would have been usual.', null=True)),
                ('acknowledged_at', models.DateTimeField(blank=True, null=True)),
                ('acknowledged_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='alerts', to='incidents.incident')),
                ('item', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='alert', to='media.item')),
                ('place', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='places.place')),
                ('state_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('subject', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='subjects.subject')),
                ('subevent', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='alerts', to='hotspots.subevent')),
            ],
            options={
                'db_table': 'situation_alert',
            },
        ),
        migrations.CreateModel(
            name='Burst',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('term', models.TextField()),
                ('label', models.TextField(blank=True, help_text="A word's most usual spelling.")),
                ('since', models.DateTimeField()),
                ('until', models.DateTimeField()),
                ('count', models.PositiveIntegerField()),
                ('expected', models.FloatField()),
                ('companions', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), help_text='The terms that most of its senders also used.', size=None)),
                ('is_withdrawn', models.BooleanField(default=False)),
                ('alert', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='bursts', to='alerts.alert')),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
            ],
            options={
                'db_table': 'situation_burst',
            },
        ),
        migrations.CreateModel(
            name='ClaimCheck',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('open', 'Open'), ('assigned', 'Assigned'), ('checked', 'Checked')], default='open', max_length=8)),
                ('assignee', models.CharField(blank=True, help_text='A crew or person, who needs no account.', max_length=255)),
                ('note', models.TextField(blank=True)),
                ('state_at', models.DateTimeField(blank=True, null=True)),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
                ('place', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='places.place')),
                ('state_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('subject', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='subjects.subject')),
            ],
            options={
                'db_table': 'situation_claimcheck',
            },
        ),
        migrations.CreateModel(
            name='Signal',
            fields=[
                ('item', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='signal', serialize=False, to='media.item')),
                ('at', models.DateTimeField()),
                ('voice', models.BigIntegerField(help_text='A hash of who sent it.')),
                ('spell', models.BigIntegerField(help_text='A hash of the voice and the hour, within which a term counts once.')),
                ('terms', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None)),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
            ],
            options={
                'db_table': 'situation_signal',
            },
        ),
        migrations.CreateModel(
            name='Tally',
            fields=[
                ('pk', models.CompositePrimaryKey('incident_id', 'day', 'term', blank=True, editable=False, primary_key=True, serialize=False)),
                ('term', models.TextField()),
                ('day', models.IntegerField(help_text='Days since 1970, in UTC.')),
                ('counts', models.JSONField(help_text='By quarter of an hour, with the zeros left out.')),
                ('total', models.PositiveIntegerField()),
                ('is_stale', models.BooleanField(default=True, help_text='It has changed since bursts were last looked for.')),
                ('checked_total', models.PositiveIntegerField(default=0, help_text="The stream's, when every term was last judged.")),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
            ],
            options={
                'db_table': 'situation_tally',
            },
        ),
        migrations.AddIndex(
            model_name='alert',
            index=models.Index(fields=['incident', '-since'], name='alert_by_time'),
        ),
        migrations.AddIndex(
            model_name='alert',
            index=models.Index(condition=models.Q(('acknowledged_at', None)), fields=['incident'], name='alert_unacknowledged'),
        ),
        migrations.AddIndex(
            model_name='burst',
            index=models.Index(fields=['incident', 'since'], name='burst_by_start'),
        ),
        migrations.AddIndex(
            model_name='burst',
            index=models.Index(fields=['incident', 'until'], name='burst_by_end'),
        ),
        migrations.AddConstraint(
            model_name='claimcheck',
            constraint=models.UniqueConstraint(fields=('incident', 'place', 'subject'), name='one_check_of_a_claim'),
        ),
        migrations.AddIndex(
            model_name='signal',
            index=models.Index(fields=['incident', 'at'], name='signal_by_time'),
        ),
        migrations.AddIndex(
            model_name='signal',
            index=models.Index(fields=['incident', 'spell'], name='signal_by_spell'),
        ),
        migrations.AddIndex(
            model_name='tally',
            index=models.Index(condition=models.Q(('is_stale', True)), fields=['incident'], name='tally_stale'),
        ),
    ]
