import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.contrib.postgres.search
import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
        ('incidents', '0001_initial'),
        ('media', '0001_initial'),
        ('places', '0001_initial'),
        ('subjects', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
            ],
            options={
                'ordering': ['report_id', 'order'],
            },
        ),
        migrations.CreateModel(
            name='Claim',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(editable=False, help_text='Tells the same claim in a new analysis.', max_length=32)),
                ('place_name', models.TextField(help_text='As the report writes it.')),
                ('stance', models.CharField(choices=[('stated', 'stated'), ('denied', 'denied'), ('forecast', 'forecast'), ('historical', 'historical')], max_length=10)),
                ('basis', models.CharField(choices=[('sentence', 'sentence'), ('table', 'table'), ('alert', 'alert'), ('heading', 'heading'), ('neighbour', 'neighbour')], help_text='What joins the subject to the place.', max_length=10)),
                ('is_too_wide', models.BooleanField(default=False, help_text='The place, such as the whole incident area, says too little of where to link photos.')),
                ('outlines', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text="An alert's polygons. Items must lie in one.", size=None)),
                ('text', models.TextField(help_text='The sentence or table row that says it.')),
                ('start', models.PositiveIntegerField(default=0, help_text='Where that text begins in the passage.')),
                ('end', models.PositiveIntegerField(default=0)),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='claims', to='incidents.incident')),
                ('place', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='places.place')),
                ('subject', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='subjects.subject')),
                ('passage', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='claims', to='reports.passage')),
            ],
        ),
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
                ('issued_as_written', models.CharField(blank=True, help_text='ISO 8601, with a zone if it gave one.', max_length=40)),
                ('corrected', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=20), blank=True, default=list, help_text='The fields that a person has set.', size=None)),
                ('status', models.CharField(choices=[('pending', 'Pending'), ('ready', 'Ready'), ('failed', 'Failed')], default='pending', max_length=10)),
                ('error', models.TextField(blank=True)),
                ('language', models.CharField(blank=True, max_length=8)),
                ('pages', models.PositiveIntegerField(blank=True, null=True)),
                ('text', models.TextField(blank=True)),
                ('standing', models.CharField(choices=[('current', 'Current'), ('superseded', 'Superseded'), ('cancelled', 'Cancelled'), ('test', 'Test or system message')], default='current', max_length=10)),
                ('alert', models.JSONField(blank=True, help_text='For a CAP message, the fields of `extraction.Alert`.', null=True)),
                ('expires_at', models.DateTimeField(blank=True, null=True)),
                ('incident', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='incidents.incident')),
                ('sender', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddField(
            model_name='passage',
            name='report',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='passages', to='reports.report'),
        ),
        migrations.CreateModel(
            name='Mention',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('start', models.PositiveIntegerField(help_text="Characters from the passage's beginning.")),
                ('end', models.PositiveIntegerField()),
                ('place', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='places.place')),
                ('subject', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='subjects.subject')),
                ('passage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='mentions', to='reports.passage')),
                ('report', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='mentions', to='reports.report')),
            ],
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by_hand', models.BooleanField(default=False, help_text="It stands on a person's word alone.")),
                ('fit', models.SmallIntegerField(default=0, help_text='How exactly place, subject and time agree, up to 100.')),
                ('votes', models.IntegerField(default=0, help_text='Thumbs up less thumbs down, for the report and item.')),
                ('state', models.CharField(choices=[('suggested', 'Suggested'), ('confirmed', 'Confirmed'), ('rejected', 'Rejected')], default='suggested', max_length=10)),
                ('rank', models.GeneratedField(db_persist=True, expression=django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(models.F('fit'), '+', django.db.models.expressions.CombinedExpression(models.F('votes'), '*', models.Value(10))), '+', models.Case(models.When(state='confirmed', then=1000000), default=0)), help_text='Higher comes first.', output_field=models.IntegerField())),
                ('picture', models.BigIntegerField(default=0, help_text='The id of the copy that stands for its near-duplicates.')),
                ('is_photo', models.BooleanField(default=True, help_text='A photo or video, and no message.')),
                ('main_subject', models.BigIntegerField(blank=True, null=True)),
                ('taken_at', models.DateTimeField(blank=True, null=True)),
                ('claim', models.ForeignKey(blank=True, db_index=False, help_text='Empty where a person linked the item to the report as a whole.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='links', to='reports.claim')),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='media.item')),
                ('report', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='links', to='reports.report')),
            ],
        ),
        migrations.CreateModel(
            name='Figure',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('measure', models.CharField(blank=True, choices=[('dead', 'dead'), ('injured', 'injured'), ('missing', 'missing'), ('displaced', 'displaced'), ('sheltered', 'sheltered'), ('homes-destroyed', 'homes-destroyed'), ('homes-damaged', 'homes-damaged')], max_length=20)),
                ('label', models.CharField(blank=True, help_text='What is counted, where it is none of the measures.', max_length=100)),
                ('value', models.PositiveBigIntegerField()),
                ('bound', models.CharField(blank=True, choices=[('', 'exact'), ('at least', 'at least'), ('about', 'about'), ('up to', 'up to')], max_length=10)),
                ('in_families', models.BooleanField(default=False, help_text='It counts families or households, not people.')),
                ('scope', models.CharField(choices=[('total', 'total'), ('place', 'place'), ('part', 'part'), ('elsewhere', 'elsewhere'), ('other-event', 'other-event'), ('planned', 'planned')], default='total', max_length=12)),
                ('origin', models.CharField(choices=[('report', 'Report'), ('message', 'Message'), ('manager', 'Manager')], max_length=8)),
                ('source', models.CharField(blank=True, help_text="The report's agency, or the message's author.", max_length=255)),
                ('at', models.DateTimeField(blank=True, help_text='When it was issued; never when it arrived.', null=True)),
                ('day_only', models.BooleanField(default=False, help_text="No hour is known, so the day's start stands for it.")),
                ('start', models.PositiveIntegerField(default=0, help_text='Where the number begins in its passage or message.')),
                ('end', models.PositiveIntegerField(default=0)),
                ('quote', models.TextField(blank=True, help_text="The sentence that gives it, or a manager's note.")),
                ('from_ocr', models.BooleanField(default=False, help_text='Read from a picture, so a digit may be wrong.')),
                ('rejected', models.BooleanField(default=False)),
                ('entered_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('incident', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='figures', to='incidents.incident')),
                ('item', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='figures', to='media.item')),
                ('place', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='places.place')),
                ('passage', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='figures', to='reports.passage')),
                ('report', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='figures', to='reports.report')),
            ],
        ),
        migrations.AddField(
            model_name='claim',
            name='report',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='claims', to='reports.report'),
        ),
        migrations.CreateModel(
            name='Verdict',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('votes', models.IntegerField(default=0)),
                ('state', models.CharField(choices=[('suggested', 'Suggested'), ('confirmed', 'Confirmed'), ('rejected', 'Rejected')], default='suggested', max_length=10)),
                ('claims', models.ManyToManyField(blank=True, help_text='What a person confirmed that the item shows.', related_name='+', to='reports.claim')),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='verdicts', to='media.item')),
                ('report', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='verdicts', to='reports.report')),
            ],
        ),
        migrations.AddIndex(
            model_name='report',
            index=models.Index(fields=['incident', 'issued_at'], name='reports_rep_inciden_18a386_idx'),
        ),
        migrations.AddIndex(
            model_name='report',
            index=django.contrib.postgres.indexes.GinIndex(fields=['alert'], name='reports_rep_alert_549866_gin'),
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
        migrations.AddIndex(
            model_name='link',
            index=models.Index(fields=['report', '-rank', 'item'], name='link_by_report'),
        ),
        migrations.AddIndex(
            model_name='link',
            index=models.Index(fields=['claim', 'is_photo', '-rank', 'item'], name='link_by_claim'),
        ),
        migrations.AddIndex(
            model_name='link',
            index=models.Index(fields=['picture', 'report'], name='link_by_picture'),
        ),
        migrations.AddIndex(
            model_name='link',
            index=models.Index(models.F('report'), models.F('main_subject'), models.OrderBy(models.F('taken_at'), descending=True, nulls_last=True), models.OrderBy(models.F('item'), descending=True), condition=models.Q(('is_photo', True)), name='link_by_time'),
        ),
        migrations.AddConstraint(
            model_name='link',
            constraint=models.UniqueConstraint(fields=('report', 'item', 'claim'), name='one_link_through_a_claim', nulls_distinct=False),
        ),
        migrations.AddIndex(
            model_name='figure',
            index=models.Index(fields=['incident', 'measure', 'scope', 'origin', 'at'], name='figure_history'),
        ),
        migrations.AddConstraint(
            model_name='figure',
            constraint=models.CheckConstraint(condition=models.Q(('label', ''), ('measure', ''), _negated=True), name='a_figure_counts_something'),
        ),
        migrations.AddIndex(
            model_name='claim',
            index=models.Index(fields=['incident', 'place', 'subject'], name='claim_by_place_and_subject'),
        ),
        migrations.AddConstraint(
            model_name='claim',
            constraint=models.UniqueConstraint(fields=('report', 'key'), name='one_claim_for_a_key'),
        ),
        migrations.AddConstraint(
            model_name='verdict',
            constraint=models.UniqueConstraint(fields=('report', 'item'), name='one_verdict_on_a_pair'),
        ),
    ]
