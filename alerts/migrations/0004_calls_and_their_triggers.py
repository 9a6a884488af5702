import django.db.models.deletion
import django.utils.timezone
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("feedback", "0003_more_notices"),
        ("alerts", "0003_new_stems"),
        ("hotspots", "0004_former_items"),
        ("incidents", "0003_membership_crew"),
        ("media", "0005_captions_languages"),
        ("places", "0002_own_tables"),
        ("subjects", "0004_terms_in_other_languages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "assignee",
                    models.CharField(help_text="A member, a crew, or somebody with no account.", max_length=255),
                ),
                ("assigned_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_current", models.BooleanField(default=True)),
            ],
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="call",
                        serialize=False,
                        to="media.item",
                    ),
                ),
                ("likelihood", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ref", models.CharField(help_text="The sender's id for it.", max_length=255)),
                (
                    "answer",
                    models.CharField(
                        choices=[("on-my-way", "On my way"), ("done", "Done"), ("cant", "Can't")], max_length=10
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("at", models.DateTimeField(help_text="By the sender's clock, but never later than its arrival.")),
            ],
            options={
                "verbose_name_plural": "replies",
            },
        ),
        migrations.AddField(
            model_name="alert",
            name="answer",
            field=models.CharField(
                blank=True,
                choices=[("on-my-way", "On my way"), ("done", "Done"), ("cant", "Can't")],
                db_default="",
                help_text="The assignee's, while it is assigned.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="alert",
            name="key",
            field=models.BigIntegerField(
                blank=True, help_text="A hash of a call's words, to find its repeats by.", null=True
            ),
        ),
        migrations.AddField(
            model_name="alert",
            name="likelihood",
            field=models.FloatField(blank=True, help_text="That it is a call. 0 once it is read otherwise.", null=True),
        ),
        migrations.AddField(
            model_name="alert",
            name="located_by",
            field=models.ForeignKey(
                blank=True,
                help_text="A repeat that gave the address or position that the first item lacks.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="media.item",
            ),
        ),
        migrations.AddField(
            model_name="alert",
            name="not_a_call",
            field=models.BooleanField(
                db_default=False, default=False, help_text="A manager closed it as a false alarm."
            ),
        ),
        migrations.AddField(
            model_name="alert",
            name="version",
            field=models.PositiveIntegerField(db_default=0, default=0, help_text="How often managers have changed it."),
        ),
        migrations.AddField(
            model_name="claimcheck",
            name="answer",
            field=models.CharField(
                blank=True,
                choices=[("on-my-way", "On my way"), ("done", "Done"), ("cant", "Can't")],
                db_default="",
                help_text="The assignee's, while it is assigned.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="claimcheck",
            name="version",
            field=models.PositiveIntegerField(db_default=0, default=0, help_text="How often managers have changed it."),
        ),
        migrations.AlterField(
            model_name="alert",
            name="count",
            field=models.PositiveIntegerField(
                default=1, help_text="Items. In a burst, each sender counts once an hour."
            ),
        ),
        migrations.AddIndex(
            model_name="alert",
            index=models.Index(
                condition=models.Q(("kind", "urgent"), models.Q(("state", "checked"), _negated=True)),
                fields=["incident"],
                name="alert_unresolved",
            ),
        ),
        migrations.AddIndex(
            model_name="alert",
            index=models.Index(fields=["key", "id"], name="alert_by_words"),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="alert",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_insert",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'alert', id FROM added WHERE kind = 'urgent'; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="61c3da0d85b3d2d03473011424e58a04afcc49ff",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_notice_insert_9cedf",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="alerts_alert",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="alert",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_update",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'alert', id FROM (SELECT * FROM added EXCEPT SELECT * FROM removed) changed WHERE kind = 'urgent'; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="fb1adba7aceb51967370688194d34bebc5a2c29e",
                    level="STATEMENT",
                    operation="UPDATE",
                    pgid="pgtrigger_notice_update_3e8e5",
                    referencing="REFERENCING OLD TABLE AS removed  NEW TABLE AS added ",
                    table="alerts_alert",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="alert",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_delete",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'alert', id FROM removed WHERE kind = 'urgent'; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="49390f3e643a313ac869f113b52226cd4fe5e63e",
                    level="STATEMENT",
                    operation="DELETE",
                    pgid="pgtrigger_notice_delete_25503",
                    referencing="REFERENCING OLD TABLE AS removed ",
                    table="alerts_alert",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="alert",
            trigger=pgtrigger.compiler.Trigger(
                name="assignment_notice_insert",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'assignment', id FROM alerts_assignment WHERE is_current AND alert_id = ANY(ARRAY(SELECT id FROM added)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="b4d126f3e5cc9782a61e1f2f928961fefca7685a",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_assignment_notice_insert_a7531",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="alerts_alert",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="alert",
            trigger=pgtrigger.compiler.Trigger(
                name="assignment_notice_update",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'assignment', id FROM alerts_assignment WHERE is_current AND alert_id = ANY(ARRAY(SELECT id FROM (SELECT id, note, what, place_id, located_by_id FROM added EXCEPT SELECT id, note, what, place_id, located_by_id FROM removed) changed)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="a697387dbffe4b92d77edd949ce6aa71fb2e25e7",
                    level="STATEMENT",
                    operation="UPDATE",
                    pgid="pgtrigger_assignment_notice_update_e1edc",
                    referencing="REFERENCING OLD TABLE AS removed  NEW TABLE AS added ",
                    table="alerts_alert",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="alert",
            trigger=pgtrigger.compiler.Trigger(
                name="assignment_notice_delete",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'assignment', id FROM alerts_assignment WHERE is_current AND alert_id = ANY(ARRAY(SELECT id FROM removed)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="2d1d8b581c0acf056522dd05e5953983e2dc77f1",
                    level="STATEMENT",
                    operation="DELETE",
                    pgid="pgtrigger_assignment_notice_delete_fd841",
                    referencing="REFERENCING OLD TABLE AS removed ",
                    table="alerts_alert",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="alert",
            trigger=pgtrigger.compiler.Trigger(
                name="call_notice_insert",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'call', item_id FROM alerts_call WHERE alert_id = ANY(ARRAY(SELECT id FROM added)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="f6c2d8db26db6279be7fa4557d561d72ca43ad47",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_call_notice_insert_6196b",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="alerts_alert",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="alert",
            trigger=pgtrigger.compiler.Trigger(
                name="call_notice_update",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'call', item_id FROM alerts_call WHERE alert_id = ANY(ARRAY(SELECT id FROM (SELECT id, state, assignee, answer, acknowledged_at FROM added EXCEPT SELECT id, state, assignee, answer, acknowledged_at FROM removed) changed)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="93d15b091579c0f40fcd16652a00de60c011fc85",
                    level="STATEMENT",
                    operation="UPDATE",
                    pgid="pgtrigger_call_notice_update_b11e6",
                    referencing="REFERENCING OLD TABLE AS removed  NEW TABLE AS added ",
                    table="alerts_alert",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="alert",
            trigger=pgtrigger.compiler.Trigger(
                name="call_notice_delete",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'call', item_id FROM alerts_call WHERE alert_id = ANY(ARRAY(SELECT id FROM removed)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="486f709886f68c4115ce50e801ef2735a7643d0e",
                    level="STATEMENT",
                    operation="DELETE",
                    pgid="pgtrigger_call_notice_delete_148e7",
                    referencing="REFERENCING OLD TABLE AS removed ",
                    table="alerts_alert",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="claimcheck",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_insert",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'assignment', id FROM alerts_assignment WHERE is_current AND claim_check_id = ANY(ARRAY(SELECT id FROM added)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="1ec15825d79055aa2fbe22019f15b46e81ccfe4e",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_notice_insert_0178d",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="alerts_claimcheck",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="claimcheck",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_update",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'assignment', id FROM alerts_assignment WHERE is_current AND claim_check_id = ANY(ARRAY(SELECT id FROM (SELECT id, note FROM added EXCEPT SELECT id, note FROM removed) changed)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="4014f16d8ef69181b6279aa2abdcc034326649a6",
                    level="STATEMENT",
                    operation="UPDATE",
                    pgid="pgtrigger_notice_update_7e8cd",
                    referencing="REFERENCING OLD TABLE AS removed  NEW TABLE AS added ",
                    table="alerts_claimcheck",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="claimcheck",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_delete",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'assignment', id FROM alerts_assignment WHERE is_current AND claim_check_id = ANY(ARRAY(SELECT id FROM removed)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="43ed30346d1b87c667515d75768f041384198bd5",
                    level="STATEMENT",
                    operation="DELETE",
                    pgid="pgtrigger_notice_delete_a803d",
                    referencing="REFERENCING OLD TABLE AS removed ",
                    table="alerts_claimcheck",
                    when="AFTER",
                ),
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="alert",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="assignments",
                to="alerts.alert",
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="assigned_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="claim_check",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="assignments",
                to="alerts.claimcheck",
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="incident",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="incidents.incident"
            ),
        ),
        migrations.AddField(
            model_name="call",
            name="alert",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="calls", to="alerts.alert"
            ),
        ),
        migrations.AddField(
            model_name="call",
            name="incident",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="incidents.incident"
            ),
        ),
        migrations.AddField(
            model_name="reply",
            name="assignment",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="replies",
                to="alerts.assignment",
            ),
        ),
        migrations.AddField(
            model_name="reply",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="reply",
            field=models.ForeignKey(
                blank=True,
                help_text="The one that stands.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="alerts.reply",
            ),
        ),
        migrations.AddIndex(
            model_name="call",
            index=models.Index(fields=["alert", "likelihood"], name="call_by_alert"),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="call",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_insert",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'call', item_id FROM added; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="0a761ab9d50f207054238390e7352722bc0ae6af",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_notice_insert_04c4a",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="alerts_call",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="call",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_update",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'call', item_id FROM (SELECT item_id, incident_id, alert_id FROM added EXCEPT SELECT item_id, incident_id, alert_id FROM removed) changed; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="085509f2f663e80069208d46310db3eea00fef42",
                    level="STATEMENT",
                    operation="UPDATE",
                    pgid="pgtrigger_notice_update_8189d",
                    referencing="REFERENCING OLD TABLE AS removed  NEW TABLE AS added ",
                    table="alerts_call",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="call",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_delete",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'call', item_id FROM removed; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="f2d33953e5345d1e0fd14dc5384f1e032db8b28a",
                    level="STATEMENT",
                    operation="DELETE",
                    pgid="pgtrigger_notice_delete_93dd4",
                    referencing="REFERENCING OLD TABLE AS removed ",
                    table="alerts_call",
                    when="AFTER",
                ),
            ),
        ),
        migrations.AddConstraint(
            model_name="reply",
            constraint=models.UniqueConstraint(fields=("assignment", "user", "ref"), name="one_reply_for_a_ref"),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_current", True)), fields=("alert",), name="one_assignee_for_alert"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_current", True)), fields=("claim_check",), name="one_assignee_for_claim_check"
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="assignment",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_insert",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'assignment', id FROM added; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="be97ed57a97664e2c85cb966c87edb98595396a7",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_notice_insert_479a9",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="alerts_assignment",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="assignment",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_update",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'assignment', id FROM (SELECT * FROM added EXCEPT SELECT * FROM removed) changed; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="fa9555d8c00d95b003a952c807808e171e6e23b9",
                    level="STATEMENT",
                    operation="UPDATE",
                    pgid="pgtrigger_notice_update_90d74",
                    referencing="REFERENCING OLD TABLE AS removed  NEW TABLE AS added ",
                    table="alerts_assignment",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="assignment",
            trigger=pgtrigger.compiler.Trigger(
                name="notice_delete",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'assignment', id FROM removed; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="cc3cc1834590a847467e9bb7047fc5fd364a3f4c",
                    level="STATEMENT",
                    operation="DELETE",
                    pgid="pgtrigger_notice_delete_78494",
                    referencing="REFERENCING OLD TABLE AS removed ",
                    table="alerts_assignment",
                    when="AFTER",
                ),
            ),
        ),
    ]
