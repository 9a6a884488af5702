import django.contrib.postgres.fields
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("incidents", "0003_membership_crew"),
        ("media", "0005_captions_languages"),
        ("places", "0002_own_tables"),
        ("subjects", "0004_terms_in_other_languages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        pgtrigger.migrations.RemoveTrigger(
            model_name="item",
            name="tally_insert",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="item",
            name="tally_update",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="item",
            name="tally_delete",
        ),
        migrations.AddField(
            model_name="item",
            name="denied_subject_ids",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(),
                blank=True,
                db_default=[],
                default=list,
                help_text="Further subjects that a person says it lacks. They say nothing of its other subjects.",
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="is_apart",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A copy that is listed too, as it is a call for help of its own.",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="sending",
            field=models.CharField(
                blank=True, db_default="", help_text="The sender's id for all that they sent together.", max_length=255
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("sending", ""), _negated=True), fields=["sending"], name="item_by_sending"
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="item",
            trigger=pgtrigger.compiler.Trigger(
                name="tally_insert",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (SELECT incident_id, place_ids, subject_ids, kind, change FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items) changes (incident_id, place_ids, subject_ids, kind, items) GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0 ), folded AS ( DELETE FROM media_tally WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_tally WHERE (incident_id, place_ids, subject_ids, kind) = (change.incident_id, change.place_ids, change.subject_ids, change.kind) AND hash_array(place_ids) = hash_array(change.place_ids) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, place_ids, subject_ids, kind, items ) INSERT INTO media_tally (incident_id, place_ids, subject_ids, kind, items) SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0; END IF; IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items GROUP BY incident_id, id, lat, lon HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM ( SELECT incident_id, level, coalesce(floor((lon + 180) / 360 * 2 ^ level), 0)::int, coalesce(floor((lat + 90) / 360 * 2 ^ level), 0)::int, change, change * coalesce(lat * 1e6, 0)::bigint, change * coalesce(lon * 1e6, 0)::bigint, change * id FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items, unnest(CASE WHEN lat IS NULL THEN ARRAY[0] ELSE ARRAY[6, 8, 10, 12, 14, 16, 18] END::smallint[]) level ) changes (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0 ), folded AS ( DELETE FROM media_mapcell WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_mapcell WHERE (incident_id, level, x, y) = (change.incident_id, change.level, change.x, change.y) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, level, x, y, items, lat_sum, lon_sum, id_sum ) INSERT INTO media_mapcell (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0; END IF; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="0790a24cad2ca0fd602dc031e843a751d42636bf",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_tally_insert_65adb",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="media_item",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="item",
            trigger=pgtrigger.compiler.Trigger(
                name="tally_update",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) UNION ALL SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (SELECT incident_id, place_ids, subject_ids, kind, change FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) UNION ALL SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items) changes (incident_id, place_ids, subject_ids, kind, items) GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0 ), folded AS ( DELETE FROM media_tally WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_tally WHERE (incident_id, place_ids, subject_ids, kind) = (change.incident_id, change.place_ids, change.subject_ids, change.kind) AND hash_array(place_ids) = hash_array(change.place_ids) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, place_ids, subject_ids, kind, items ) INSERT INTO media_tally (incident_id, place_ids, subject_ids, kind, items) SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0; END IF; IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) UNION ALL SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items GROUP BY incident_id, id, lat, lon HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM ( SELECT incident_id, level, coalesce(floor((lon + 180) / 360 * 2 ^ level), 0)::int, coalesce(floor((lat + 90) / 360 * 2 ^ level), 0)::int, change, change * coalesce(lat * 1e6, 0)::bigint, change * coalesce(lon * 1e6, 0)::bigint, change * id FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) UNION ALL SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items, unnest(CASE WHEN lat IS NULL THEN ARRAY[0] ELSE ARRAY[6, 8, 10, 12, 14, 16, 18] END::smallint[]) level ) changes (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0 ), folded AS ( DELETE FROM media_mapcell WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_mapcell WHERE (incident_id, level, x, y) = (change.incident_id, change.level, change.x, change.y) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, level, x, y, items, lat_sum, lon_sum, id_sum ) INSERT INTO media_mapcell (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0; END IF; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="4d5f5a5e8e5083e6a60719459c7b378e1c7d44ca",
                    level="STATEMENT",
                    operation="UPDATE",
                    pgid="pgtrigger_tally_update_f4f0e",
                    referencing="REFERENCING OLD TABLE AS removed  NEW TABLE AS added ",
                    table="media_item",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="item",
            trigger=pgtrigger.compiler.Trigger(
                name="tally_delete",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (SELECT incident_id, place_ids, subject_ids, kind, change FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items) changes (incident_id, place_ids, subject_ids, kind, items) GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0 ), folded AS ( DELETE FROM media_tally WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_tally WHERE (incident_id, place_ids, subject_ids, kind) = (change.incident_id, change.place_ids, change.subject_ids, change.kind) AND hash_array(place_ids) = hash_array(change.place_ids) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, place_ids, subject_ids, kind, items ) INSERT INTO media_tally (incident_id, place_ids, subject_ids, kind, items) SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0; END IF; IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items GROUP BY incident_id, id, lat, lon HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM ( SELECT incident_id, level, coalesce(floor((lon + 180) / 360 * 2 ^ level), 0)::int, coalesce(floor((lat + 90) / 360 * 2 ^ level), 0)::int, change, change * coalesce(lat * 1e6, 0)::bigint, change * coalesce(lon * 1e6, 0)::bigint, change * id FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND (duplicate_of_id IS NULL OR is_apart) ) items, unnest(CASE WHEN lat IS NULL THEN ARRAY[0] ELSE ARRAY[6, 8, 10, 12, 14, 16, 18] END::smallint[]) level ) changes (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0 ), folded AS ( DELETE FROM media_mapcell WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_mapcell WHERE (incident_id, level, x, y) = (change.incident_id, change.level, change.x, change.y) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, level, x, y, items, lat_sum, lon_sum, id_sum ) INSERT INTO media_mapcell (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0; END IF; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="41835fcdea44f67c93e42d781073e1411e64d242",
                    level="STATEMENT",
                    operation="DELETE",
                    pgid="pgtrigger_tally_delete_1fd7c",
                    referencing="REFERENCING OLD TABLE AS removed ",
                    table="media_item",
                    when="AFTER",
                ),
            ),
        ),
    ]
