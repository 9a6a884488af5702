"""This app's share of the tables that 0.1.0 kept in `vocabulary`, under their names there."""

import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import places.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    replaces = [('vocabulary', '0001_initial')]

    dependencies = [
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Place',
            fields=[
                ('id', models.BigIntegerField(default=places.models.new_place_id, editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=200)),
                ('other_names', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=200), blank=True, default=list, size=None)),
                ('kind', models.CharField(choices=[('country', 'country'), ('region', 'region'), ('county', 'county'), ('zone', 'zone'), ('town', 'town'), ('neighbourhood', 'neighbourhood'), ('point', 'point'), ('landmark', 'landmark'), ('address', 'address')], default='landmark', max_length=16)),
                ('lat', models.FloatField(validators=[django.core.validators.MinValueValidator(-90), django.core.validators.MaxValueValidator(90)])),
                ('lon', models.FloatField(validators=[django.core.validators.MinValueValidator(-180), django.core.validators.MaxValueValidator(180)])),
                ('radius_km', models.FloatField(default=0, help_text='How far the place reaches, unless it has a boundary. 0 takes the usual size of its kind.', validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(500)])),
                ('ancestor_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), default=list, editable=False, help_text='The parent first.', size=None)),
                ('country', models.CharField(blank=True, max_length=2)),
                ('population', models.PositiveBigIntegerField(default=0)),
                ('source', models.CharField(choices=[('built-in', 'Built In'), ('geonames', 'GeoNames file'), ('person', 'Person'), ('withdrawn', 'Withdrawn')], default='built-in', editable=False, max_length=16)),
                ('parent', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='children', to='places.place')),
            ],
            options={
                'db_table': 'vocabulary_place',
            },
        ),
        migrations.CreateModel(
            name='Boundary',
            fields=[
                ('place', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='boundary', serialize=False, to='places.place')),
                ('wkb', models.BinaryField()),
            ],
            options={
                'db_table': 'vocabulary_boundary',
                'verbose_name_plural': 'boundaries',
            },
        ),
        migrations.CreateModel(
            name='PlaceCell',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('cell', models.BigIntegerField(db_index=True)),
                ('place', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='cells', to='places.place')),
            ],
            options={
                'db_table': 'vocabulary_placecell',
            },
        ),
        migrations.CreateModel(
            name='PlaceKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.TextField(db_index=True)),
                ('naming', models.PositiveSmallIntegerField()),
                ('place', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='keys', to='places.place')),
            ],
            options={
                'db_table': 'vocabulary_placekey',
                'indexes': [models.Index(django.db.models.functions.text.Left('key', 8), name='place_key_head')],
            },
        ),
    ]
