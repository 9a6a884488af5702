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
        ('places', '0001_initial'),
        ('subjects', '0001_initial'),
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
                ('merged_into', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='absorbed', to='hotspots.subevent')),
                ('place', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='places.place')),
                ('subject', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='subjects.subject')),
            ],
            options={
                'db_table': 'situation_subevent',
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
            name='Backlog',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('item_id', models.BigIntegerField()),
                ('incident', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
            ],
            options={
                'db_table': 'situation_backlog',
            },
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
                'db_table': 'situation_lattice',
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
                ('subevent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='hotspots.subevent')),
                ('lattice', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='cells', to='hotspots.lattice')),
            ],
            options={
                'db_table': 'situation_cell',
            },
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
                ('cell', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='hotspots.cell')),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
                ('item', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='member', to='media.item')),
                ('subevent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='members', to='hotspots.subevent')),
            ],
            options={
                'db_table': 'situation_member',
            },
        ),
        migrations.CreateModel(
            name='Anchor',
            fields=[
                ('subevent', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='hotspots.subevent')),
                ('size', models.PositiveIntegerField(help_text='Its complete items.')),
                ('profile', models.BinaryField()),
                ('place_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), default=list, size=None)),
                ('z_from', models.FloatField()),
                ('z_to', models.FloatField()),
                ('seconds_from', models.FloatField()),
                ('seconds_to', models.FloatField()),
                ('incident', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='incidents.incident')),
            ],
            options={
                'db_table': 'situation_anchor',
            },
        ),
        migrations.AddIndex(
            model_name='subevent',
            index=models.Index(condition=models.Q(('size__gt', 0)), fields=['incident', 'last_at'], name='subevent_by_time'),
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
    ]
