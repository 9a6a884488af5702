import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
        ('incidents', '0001_initial'),
        ('media', '0001_initial'),
        ('reports', '0001_initial'),
        ('vocabulary', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='SubEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('size', models.PositiveIntegerField(default=0, help_text='Items, near-duplicates once. 0 once merged or dissolved.')),
                ('labels', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text="Its captions' commonest words.", size=None)),
                ('central_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), blank=True, default=list, help_text='Its most central items.', size=None)),
                ('severity', models.FloatField(default=0, help_text='That of its most severe item.')),
                ('total_severity', models.FloatField(default=0, help_text='The sum over its items.')),
                ('lat', models.FloatField(blank=True, help_text='The median.', null=True)),
                ('lon', models.FloatField(blank=True, null=True)),
                ('radius', models.FloatField(blank=True, help_text='The metres within which nine tenths of it lie.', null=True)),
                ('started_at', models.DateTimeField(blank=True, help_text="Its first item's own time.", null=True)),
                ('last_at', models.DateTimeField(blank=True, null=True)),
                ('fades_at', models.DateTimeField(blank=True, help_text='With no item by then, it counts as over.', null=True)),
                ('incident', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='subevents', to='incidents.incident')),
                ('merged_into', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='absorbed', to='situation.subevent')),
                ('place', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='vocabulary.place')),
                ('subject', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='vocabulary.subject')),
            ],
            options={
                'verbose_name': 'sub-event',
            },
        ),
        migrations.CreateModel(
            name='WrongItem',
            fields=[
            ],
            options={
                'verbose_name': 'item with no position or time',
                'verbose_name_plural': 'items with no position or time',
                'proxy': True,
                'indexes': [],
                'constraints': [],
            },
            bases=('media.item',),
        ),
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
                ('place', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='vocabulary.place')),
                ('state_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('subject', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='vocabulary.subject')),
                ('subevent', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='alerts', to='situation.subevent')),
            ],
        ),
        migrations.CreateModel(
            name='Backlog',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('item_id', models.BigIntegerField()),
                ('incident', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
            ],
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
                ('alert', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='bursts', to='situation.alert')),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
            ],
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
                ('place', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='vocabulary.place')),
                ('state_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('subject', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='vocabulary.subject')),
            ],
        ),
        migrations.CreateModel(
            name='Lattice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('layer', models.PositiveSmallIntegerField(choices=[(0, 'complete'), (1, 'no time'), (2, 'no position'), (3, 'neither')])),
                ('metres', models.FloatField()),
                ('seconds', models.FloatField()),
                ('growth', models.FloatField()),
                ('fineness', models.PositiveSmallIntegerField()),
                ('last_rank', models.BigIntegerField(help_text='Items of higher rank are not in the sample that set the scales.')),
                ('incident', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
            ],
            options={
                'verbose_name': 'sub-event scale',
            },
        ),
        migrations.CreateModel(
            name='Cell',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), size=None)),
                ('block', models.BigIntegerField()),
                ('tally', models.BinaryField()),
                ('subevent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='situation.subevent')),
                ('lattice', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='cells', to='situation.lattice')),
            ],
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_attached', models.BooleanField(default=False, help_text='It lacks a position or a time, and joined others.')),
                ('layer', models.PositiveSmallIntegerField(choices=[(0, 'complete'), (1, 'no time'), (2, 'no position'), (3, 'neither')])),
                ('rank', models.BigIntegerField()),
                ('kind', models.BigIntegerField()),
                ('known_place', models.BigIntegerField()),
                ('x', models.FloatField()),
                ('y', models.FloatField()),
                ('z', models.FloatField()),
                ('seconds', models.FloatField()),
                ('sketch', models.BinaryField()),
                ('cell', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='situation.cell')),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
                ('item', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='member', to='media.item')),
                ('subevent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='members', to='situation.subevent')),
            ],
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
        ),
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
        ),
        migrations.CreateModel(
            name='Anchor',
            fields=[
                ('subevent', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='situation.subevent')),
                ('size', models.PositiveIntegerField(help_text='Its complete items.')),
                ('profile', models.BinaryField()),
                ('place_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), default=list, size=None)),
                ('z_from', models.FloatField()),
                ('z_to', models.FloatField()),
                ('seconds_from', models.FloatField()),
                ('seconds_to', models.FloatField()),
                ('incident', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
            ],
        ),
        migrations.AddIndex(
            model_name='subevent',
            index=models.Index(condition=models.Q(('size__gt', 0)), fields=['incident', 'last_at'], name='subevent_by_time'),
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
        migrations.AddConstraint(
            model_name='lattice',
            constraint=models.UniqueConstraint(fields=('incident', 'layer'), name='one_lattice_for_a_layer'),
        ),
        migrations.AddIndex(
            model_name='cell',
            index=models.Index(fields=['lattice', 'block'], name='cell_by_block'),
        ),
        migrations.AddIndex(
            model_name='member',
            index=models.Index(fields=['incident', 'layer', 'rank'], name='member_by_rank'),
        ),
        migrations.AddIndex(
            model_name='member',
            index=models.Index(condition=models.Q(('layer', 1)), fields=['incident', 'z'], name='member_with_no_time'),
        ),
        migrations.AddIndex(
            model_name='member',
            index=models.Index(condition=models.Q(('layer', 2)), fields=['incident', 'seconds'], name='member_with_no_position'),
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
