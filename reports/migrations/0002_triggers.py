import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('reports', '0001_initial'),
        ('feedback', '0002_notices'),
    ]

    operations = [
        # Those of 0.1.0.
        migrations.RunSQL(
            [f'DROP FUNCTION IF EXISTS notice_reports_{table}_{event} CASCADE' for table in ('report', 'claim', 'link') for event in ('insert', 'update', 'delete')],
            migrations.RunSQL.noop,
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='claim',
            trigger=pgtrigger.compiler.Trigger(name='notice_insert', sql=pgtrigger.compiler.UpsertTriggerSql(declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');", func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT DISTINCT incident_id, 'links', id FROM reports_report WHERE id = ANY(ARRAY(SELECT report_id FROM added)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;", hash='4501b27d543706d43be16f0f70a9db0586c9cdc1', level='STATEMENT', operation='INSERT', pgid='pgtrigger_notice_insert_62b79', referencing='REFERENCING NEW TABLE AS added ', table='reports_claim', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='claim',
            trigger=pgtrigger.compiler.Trigger(name='notice_update', sql=pgtrigger.compiler.UpsertTriggerSql(declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');", func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT DISTINCT incident_id, 'links', id FROM reports_report WHERE id = ANY(ARRAY(SELECT report_id FROM (SELECT * FROM added EXCEPT SELECT * FROM removed) changed)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;", hash='b9a85571cb40a5a04e9d8ea9bbdb8cea18425438', level='STATEMENT', operation='UPDATE', pgid='pgtrigger_notice_update_9a77e', referencing='REFERENCING OLD TABLE AS removed  NEW TABLE AS added ', table='reports_claim', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='claim',
            trigger=pgtrigger.compiler.Trigger(name='notice_delete', sql=pgtrigger.compiler.UpsertTriggerSql(declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');", func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT DISTINCT incident_id, 'links', id FROM reports_report WHERE id = ANY(ARRAY(SELECT report_id FROM removed)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;", hash='c9441ad97bc2f1f2e995ebc489fed61f78fd1e36', level='STATEMENT', operation='DELETE', pgid='pgtrigger_notice_delete_3d8bd', referencing='REFERENCING OLD TABLE AS removed ', table='reports_claim', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='link',
            trigger=pgtrigger.compiler.Trigger(name='notice_insert', sql=pgtrigger.compiler.UpsertTriggerSql(declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');", func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT DISTINCT incident_id, 'links', id FROM reports_report WHERE id = ANY(ARRAY(SELECT report_id FROM added)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;", hash='8cdc57f3c7b6d9e5f26dffe00f534766c2e6f161', level='STATEMENT', operation='INSERT', pgid='pgtrigger_notice_insert_8b294', referencing='REFERENCING NEW TABLE AS added ', table='reports_link', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='link',
            trigger=pgtrigger.compiler.Trigger(name='notice_update', sql=pgtrigger.compiler.UpsertTriggerSql(declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');", func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT DISTINCT incident_id, 'links', id FROM reports_report WHERE id = ANY(ARRAY(SELECT report_id FROM (SELECT * FROM added EXCEPT SELECT * FROM removed) changed)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;", hash='5a64efc9400609888d8b156db0f835f012e20a5f', level='STATEMENT', operation='UPDATE', pgid='pgtrigger_notice_update_3ffb3', referencing='REFERENCING OLD TABLE AS removed  NEW TABLE AS added ', table='reports_link', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='link',
            trigger=pgtrigger.compiler.Trigger(name='notice_delete', sql=pgtrigger.compiler.UpsertTriggerSql(declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');", func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT DISTINCT incident_id, 'links', id FROM reports_report WHERE id = ANY(ARRAY(SELECT report_id FROM removed)); PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;", hash='c2128cbdf70cf74113e21141b00084d07390fb1d', level='STATEMENT', operation='DELETE', pgid='pgtrigger_notice_delete_9ce94', referencing='REFERENCING OLD TABLE AS removed ', table='reports_link', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='report',
            trigger=pgtrigger.compiler.Trigger(name='notice_insert', sql=pgtrigger.compiler.UpsertTriggerSql(declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');", func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'report', id FROM added; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;", hash='2c29752425ff21815da007213a3df08a41747383', level='STATEMENT', operation='INSERT', pgid='pgtrigger_notice_insert_443e3', referencing='REFERENCING NEW TABLE AS added ', table='reports_report', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='report',
            trigger=pgtrigger.compiler.Trigger(name='notice_update', sql=pgtrigger.compiler.UpsertTriggerSql(declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');", func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'report', id FROM (SELECT id, incident_id, title, source, issued_at, issued_day_only, status, error, standing, expires_at, language, pages FROM added EXCEPT SELECT id, incident_id, title, source, issued_at, issued_day_only, status, error, standing, expires_at, language, pages FROM removed) changed; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;", hash='9a2214a244253b948cabe393bc643ccf0e0357cb', level='STATEMENT', operation='UPDATE', pgid='pgtrigger_notice_update_0bd95', referencing='REFERENCING OLD TABLE AS removed  NEW TABLE AS added ', table='reports_report', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='report',
            trigger=pgtrigger.compiler.Trigger(name='notice_delete', sql=pgtrigger.compiler.UpsertTriggerSql(declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');", func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); INSERT INTO feedback_notice (incident_id, kind, target) SELECT incident_id, 'report', id FROM removed; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;", hash='df6faceefc2d34f5949a7391a1bf4c4a90d55a02', level='STATEMENT', operation='DELETE', pgid='pgtrigger_notice_delete_41a95', referencing='REFERENCING OLD TABLE AS removed ', table='reports_report', when='AFTER')),
        ),
    ]
