import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
import django.utils.timezone
import pgvector.django.halfvec
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
        ('incidents', '0001_initial'),
        ('places', '0001_initial'),
        ('subjects', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Item',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('ref', models.CharField(help_text="The sender's id for it.", max_length=255)),
                ('kind', models.CharField(choices=[('photo', 'Photo'), ('video', 'Video'), ('message', 'Message')], max_length=8)),
                ('author', models.CharField(blank=True, max_length=255)),
                ('caption', models.TextField(blank=True)),
                ('address', models.TextField(blank=True, help_text="Where it is, in the sender's words.")),
                ('severity', models.FloatField(blank=True, help_text="From 0 to 1; empty takes its subject's.", null=True)),
                ('urgent', models.BooleanField(default=False)),
                ('extra', models.JSONField(blank=True, default=dict, help_text="A table's other columns.")),
                ('sent', models.JSONField(blank=True, default=dict, help_text='The fields as sent, to tell a repeat from a conflict.')),
                ('received_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('file_name', models.CharField(blank=True, max_length=255)),
                ('original', models.CharField(blank=True, help_text='Its key in storage.', max_length=255)),
                ('sha256', models.CharField(blank=True, max_length=64)),
                ('size', models.PositiveBigIntegerField(default=0)),
                ('width', models.PositiveIntegerField(blank=True, null=True)),
                ('height', models.PositiveIntegerField(blank=True, null=True)),
                ('duration', models.FloatField(blank=True, help_text="A video's seconds.", null=True)),
                ('is_playable', models.BooleanField(default=False, help_text="Whether a video's copy for browsers is ready.")),
                ('taken_at', models.DateTimeField(blank=True, help_text='Empty when unknown; never the time of upload.', null=True)),
                ('utc_offset', models.SmallIntegerField(default=0, help_text='The minutes by which local time was ahead of UTC.')),
                ('zone_assumed', models.BooleanField(default=False, help_text='The clock gave no offset, so the local one is used.')),
                ('time_source', models.CharField(blank=True, choices=[('', 'unknown'), ('machine', 'Machine'), ('file', 'File'), ('sender', 'Sender'), ('person', 'Person')], max_length=8)),
                ('lat', models.FloatField(blank=True, null=True)),
                ('lon', models.FloatField(blank=True, null=True)),
                ('position_source', models.CharField(blank=True, choices=[('', 'unknown'), ('machine', 'Machine'), ('file', 'File'), ('sender', 'Sender'), ('person', 'Person')], max_length=8)),
                ('place_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), blank=True, default=list, help_text='Every place that it is in.', size=None)),
                ('place_source', models.CharField(blank=True, choices=[('', 'unknown'), ('machine', 'Machine'), ('file', 'File'), ('sender', 'Sender'), ('person', 'Person')], max_length=8)),
                ('subject_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), blank=True, default=list, help_text='Main and further subjects.', size=None)),
                ('subject_source', models.CharField(blank=True, choices=[('', 'unknown'), ('machine', 'Machine'), ('file', 'File'), ('sender', 'Sender'), ('person', 'Person')], max_length=8)),
                ('confidence', models.FloatField(blank=True, null=True)),
                ('explanation', models.JSONField(blank=True, default=dict)),
                ('hidden', models.BooleanField(default=False, help_text='Flagged. A manager can restore it.')),
                ('status', models.CharField(choices=[('pending', 'Pending'), ('ready', 'Ready'), ('failed', 'Failed')], default='pending', max_length=8)),
                ('error', models.TextField(blank=True)),
                ('duplicate_of', models.ForeignKey(blank=True, help_text='The copy that is shown.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='duplicates', to='media.item')),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='items', to='incidents.incident')),
                ('place', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='places.place')),
                ('sender', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('subject', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='subjects.subject')),
            ],
        ),
        migrations.CreateModel(
            name='ItemToReview',
            fields=[
            ],
            options={
                'verbose_name': 'picture to review',
                'verbose_name_plural': 'review queue',
                'proxy': True,
                'indexes': [],
                'constraints': [],
            },
            bases=('media.item',),
        ),
        migrations.CreateModel(
            name='MapCell',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('items', models.IntegerField()),
                ('level', models.SmallIntegerField()),
                ('x', models.IntegerField()),
                ('y', models.IntegerField()),
                ('lat_sum', models.BigIntegerField(help_text='In millionths of a degree, which add up exactly.')),
                ('lon_sum', models.BigIntegerField()),
                ('id_sum', models.BigIntegerField(help_text='Of a single item, this is its id.')),
                ('incident', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='incidents.incident')),
            ],
        ),
        migrations.CreateModel(
            name='Tally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('items', models.IntegerField()),
                ('place_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), size=None)),
                ('subject_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), size=None)),
                ('kind', models.CharField(max_length=8)),
                ('incident', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='incidents.incident')),
            ],
        ),
        migrations.CreateModel(
            name='ClassifierVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('asked_recipe', models.CharField(blank=True, choices=[('descriptions', 'Descriptions alone'), ('paper', "Hierarchical MCA, the paper's features"), ('mca', 'Hierarchical MCA, all features fused'), ('linear', 'Linear model on the embeddings')], help_text='Empty for the best.', max_length=16)),
                ('words', models.PositiveSmallIntegerField(default=21, help_text='How many frequent words are MCA features.')),
                ('activate_when_ready', models.BooleanField(default=True)),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('training', 'Training'), ('ready', 'Ready'), ('failed', 'Failed')], default='waiting', max_length=8)),
                ('progress', models.PositiveSmallIntegerField(default=0, help_text='Per cent.')),
                ('message', models.TextField(blank=True, help_text='What it is doing, or why it failed.')),
                ('recipe', models.CharField(blank=True, choices=[('descriptions', 'Descriptions alone'), ('paper', "Hierarchical MCA, the paper's features"), ('mca', 'Hierarchical MCA, all features fused'), ('linear', 'Linear model on the embeddings')], max_length=16)),
                ('labels', models.PositiveIntegerField(blank=True, null=True)),
                ('f1', models.FloatField(blank=True, help_text='On labels held out in cross-validation.', null=True, verbose_name='macro F1')),
                ('results', models.JSONField(blank=True, default=dict)),
                ('model', models.JSONField(blank=True, default=dict, help_text='Plain data, never a pickle.')),
                ('is_active', models.BooleanField(default=False, verbose_name='in use')),
                ('created_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('replaced', models.ForeignKey(blank=True, help_text='What a rollback returns to.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='media.classifierversion')),
            ],
            options={
                'verbose_name': 'classifier',
                'ordering': ['-id'],
                'constraints': [models.UniqueConstraint(condition=models.Q(('is_active', True)), fields=('is_active',), name='one_active_classifier')],
            },
        ),
        migrations.CreateModel(
            name='Features',
            fields=[
                ('item', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='features', serialize=False, to='media.item')),
                ('colours', django.contrib.postgres.fields.ArrayField(base_field=models.FloatField(), blank=True, help_text="The 12 colours' shares of the picture.", null=True, size=None)),
                ('locations', django.contrib.postgres.fields.ArrayField(base_field=models.SmallIntegerField(), blank=True, help_text='Objects in the 9 cells.', null=True, size=None)),
                ('picture', pgvector.django.halfvec.HalfVectorField(blank=True, dimensions=768, null=True)),
                ('caption', pgvector.django.halfvec.HalfVectorField(blank=True, dimensions=384, null=True)),
                ('picture_hash', models.BigIntegerField(blank=True, null=True)),
                ('hash_bands', django.contrib.postgres.fields.ArrayField(base_field=models.IntegerField(), blank=True, help_text='Pieces of the hash, for look-up.', null=True, size=None)),
            ],
            options={
                'verbose_name_plural': 'features',
                'indexes': [django.contrib.postgres.indexes.GinIndex(fastupdate=False, fields=['hash_bands'], name='features_by_hash')],
            },
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(fields=['incident', 'id'], name='item_by_arrival'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(fields=['incident', 'taken_at', 'id'], name='item_by_time'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(fields=['sha256'], name='item_by_content'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(fields=['incident', 'lat', 'lon'], name='item_by_position'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(condition=models.Q(('status', 'ready'), _negated=True), fields=['incident', 'status'], name='item_not_ready'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(condition=models.Q(('hidden', True)), fields=['incident', 'id'], name='item_hidden'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=django.contrib.postgres.indexes.GinIndex(fields=['place_ids', 'subject_ids'], name='item_by_place_and_subject'),
        ),
        migrations.AddConstraint(
            model_name='item',
            constraint=models.UniqueConstraint(fields=('incident', 'ref', 'sender'), name='one_item_for_a_senders_ref', nulls_distinct=False),
        ),
        migrations.AddIndex(
            model_name='mapcell',
            index=models.Index(fields=['incident', 'level', 'x', 'y'], name='map_cell_by_position'),
        ),
        migrations.AddIndex(
            model_name='tally',
            index=models.Index(fields=['incident', 'place_ids', 'subject_ids', 'kind'], name='tally_by_group'),
        ),
    ]
