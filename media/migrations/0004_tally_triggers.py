import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("incidents", "0001_initial"),
        ("media", "0003_triggers"),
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
        migrations.RemoveIndex(
            model_name="tally",
            name="tally_by_group",
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                models.F("incident"),
                models.Func("place_ids", function="hash_array"),
                models.F("subject_ids"),
                models.F("kind"),
                name="tally_by_group",
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="item",
            trigger=pgtrigger.compiler.Trigger(
                name="tally_insert",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE seqscan text := current_setting('enable_seqscan'); jit text := current_setting('jit');",
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (SELECT incident_id, place_ids, subject_ids, kind, change FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items) changes (incident_id, place_ids, subject_ids, kind, items) GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0 ), folded AS ( DELETE FROM media_tally WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_tally WHERE (incident_id, place_ids, subject_ids, kind) = (change.incident_id, change.place_ids, change.subject_ids, change.kind) AND hash_array(place_ids) = hash_array(change.place_ids) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, place_ids, subject_ids, kind, items ) INSERT INTO media_tally (incident_id, place_ids, subject_ids, kind, items) SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0; END IF; IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items GROUP BY incident_id, id, lat, lon HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM ( SELECT incident_id, level, coalesce(floor((lon + 180) / 360 * 2 ^ level), 0)::int, coalesce(floor((lat + 90) / 360 * 2 ^ level), 0)::int, change, change * coalesce(lat * 1e6, 0)::bigint, change * coalesce(lon * 1e6, 0)::bigint, change * id FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items, unnest(CASE WHEN lat IS NULL THEN ARRAY[0] ELSE ARRAY[6, 8, 10, 12, 14, 16, 18] END::smallint[]) level ) changes (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0 ), folded AS ( DELETE FROM media_mapcell WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_mapcell WHERE (incident_id, level, x, y) = (change.incident_id, change.level, change.x, change.y) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, level, x, y, items, lat_sum, lon_sum, id_sum ) INSERT INTO media_mapcell (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0; END IF; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="c9e98cd589e21c7bda788dbdcaff19887a6cdcff",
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
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND duplicate_of_id IS NULL UNION ALL SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (SELECT incident_id, place_ids, subject_ids, kind, change FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND duplicate_of_id IS NULL UNION ALL SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items) changes (incident_id, place_ids, subject_ids, kind, items) GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0 ), folded AS ( DELETE FROM media_tally WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_tally WHERE (incident_id, place_ids, subject_ids, kind) = (change.incident_id, change.place_ids, change.subject_ids, change.kind) AND hash_array(place_ids) = hash_array(change.place_ids) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, place_ids, subject_ids, kind, items ) INSERT INTO media_tally (incident_id, place_ids, subject_ids, kind, items) SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0; END IF; IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND duplicate_of_id IS NULL UNION ALL SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items GROUP BY incident_id, id, lat, lon HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM ( SELECT incident_id, level, coalesce(floor((lon + 180) / 360 * 2 ^ level), 0)::int, coalesce(floor((lat + 90) / 360 * 2 ^ level), 0)::int, change, change * coalesce(lat * 1e6, 0)::bigint, change * coalesce(lon * 1e6, 0)::bigint, change * id FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, 1 AS change FROM added item WHERE NOT item.hidden AND duplicate_of_id IS NULL UNION ALL SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items, unnest(CASE WHEN lat IS NULL THEN ARRAY[0] ELSE ARRAY[6, 8, 10, 12, 14, 16, 18] END::smallint[]) level ) changes (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0 ), folded AS ( DELETE FROM media_mapcell WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_mapcell WHERE (incident_id, level, x, y) = (change.incident_id, change.level, change.x, change.y) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, level, x, y, items, lat_sum, lon_sum, id_sum ) INSERT INTO media_mapcell (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0; END IF; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="c602511a25a91172aab696b1495654cde8144171",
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
                    func="PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true); IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (SELECT incident_id, place_ids, subject_ids, kind, change FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items) changes (incident_id, place_ids, subject_ids, kind, items) GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0 ), folded AS ( DELETE FROM media_tally WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_tally WHERE (incident_id, place_ids, subject_ids, kind) = (change.incident_id, change.place_ids, change.subject_ids, change.kind) AND hash_array(place_ids) = hash_array(change.place_ids) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, place_ids, subject_ids, kind, items ) INSERT INTO media_tally (incident_id, place_ids, subject_ids, kind, items) SELECT incident_id, place_ids, subject_ids, kind, sum(items) AS items FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, place_ids, subject_ids, kind HAVING sum(items) <> 0; END IF; IF EXISTS (SELECT FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items GROUP BY incident_id, id, lat, lon HAVING sum(change) <> 0) THEN WITH change AS ( SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM ( SELECT incident_id, level, coalesce(floor((lon + 180) / 360 * 2 ^ level), 0)::int, coalesce(floor((lat + 90) / 360 * 2 ^ level), 0)::int, change, change * coalesce(lat * 1e6, 0)::bigint, change * coalesce(lon * 1e6, 0)::bigint, change * id FROM ( SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, -1 AS change FROM removed item WHERE NOT item.hidden AND duplicate_of_id IS NULL ) items, unnest(CASE WHEN lat IS NULL THEN ARRAY[0] ELSE ARRAY[6, 8, 10, 12, 14, 16, 18] END::smallint[]) level ) changes (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0 ), folded AS ( DELETE FROM media_mapcell WHERE id = ANY(ARRAY( SELECT kept.id FROM change, LATERAL ( SELECT id FROM media_mapcell WHERE (incident_id, level, x, y) = (change.incident_id, change.level, change.x, change.y) FOR UPDATE SKIP LOCKED ) kept )) RETURNING incident_id, level, x, y, items, lat_sum, lon_sum, id_sum ) INSERT INTO media_mapcell (incident_id, level, x, y, items, lat_sum, lon_sum, id_sum) SELECT incident_id, level, x, y, sum(items) AS items, sum(lat_sum) AS lat_sum, sum(lon_sum) AS lon_sum, sum(id_sum) AS id_sum FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY incident_id, level, x, y HAVING sum(items) <> 0 OR sum(lat_sum) <> 0 OR sum(lon_sum) <> 0 OR sum(id_sum) <> 0; END IF; PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true); RETURN NULL;",
                    hash="5e7208f6a2c07bc1a120191568ddbaaab3e1bc82",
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
