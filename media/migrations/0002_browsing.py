"""The indexes of positions, words and pictures, and the triggers that keep the running totals."""

from django.db import migrations

# Points on the unit sphere: nearest in a straight line is nearest on the ground, across the 180th meridian too.
POSITIONS = """
CREATE EXTENSION IF NOT EXISTS cube;
CREATE FUNCTION on_globe(lat float8, lon float8) RETURNS cube LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN cube(ARRAY[cosd(lat) * cosd(lon), cosd(lat) * sind(lon), sind(lat)]);
CREATE INDEX item_on_globe ON media_item USING gist (on_globe(lat, lon)) WHERE lat IS NOT NULL;
"""

SEARCH = """
CREATE INDEX item_by_words ON media_item USING gin (to_tsvector('english', COALESCE(caption, '')));
CREATE INDEX item_latest_first ON media_item (incident_id, taken_at DESC NULLS LAST, id DESC);
CREATE INDEX features_by_picture ON media_features USING hnsw (picture halfvec_ip_ops);
"""

# Adds `changes` to a table of totals. SKIP LOCKED folds a group's rows into one unless another transaction is
# doing so, and never waits or deadlocks.
ADD = """
IF EXISTS (SELECT FROM ({items}) items GROUP BY incident_id, {depends_on} HAVING sum(change) <> 0) THEN
    WITH change AS (
        SELECT {key}, {totals} FROM ({changes}) changes ({key}, {values}) GROUP BY {key} HAVING {any_total}
    ), folded AS (
        DELETE FROM {table} WHERE id = ANY(ARRAY(
            SELECT kept.id FROM change, LATERAL (
                SELECT id FROM {table} WHERE ({key}) = ({changed_key}) FOR UPDATE SKIP LOCKED
            ) kept
        )) RETURNING {key}, {values}
    )
    INSERT INTO {table} ({key}, {values})
    SELECT {key}, {totals} FROM (TABLE change UNION ALL TABLE folded) parts GROUP BY {key} HAVING {any_total};
END IF;
"""
TALLY = "SELECT incident_id, place_ids, subject_ids, kind, change FROM ({items}) items"
MAP_CELLS = """
SELECT incident_id, level,
    coalesce(floor((lon + 180) / 360 * 2 ^ level), 0)::int, coalesce(floor((lat + 90) / 360 * 2 ^ level), 0)::int,
    change, change * coalesce(lat * 1e6, 0)::bigint, change * coalesce(lon * 1e6, 0)::bigint, change * id
FROM ({items}) items, unnest(CASE WHEN lat IS NULL THEN '{{0}}' ELSE '{{6,8,10,12,14,16,18}}'::smallint[] END) level
"""
TOTALS = [
    ("media_tally", "place_ids, subject_ids, kind", TALLY, ["place_ids", "subject_ids", "kind"], ["items"]),
    ("media_mapcell", "id, lat, lon", MAP_CELLS, ["level", "x", "y"], ["items", "lat_sum", "lon_sum", "id_sum"]),
]

# A plan is kept for as long as the connection, so it must not be one that suits only an empty table.
TRIGGER = """
CREATE FUNCTION tally_{event}() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN {statements} RETURN NULL; END $$;
CREATE TRIGGER tally_{event} AFTER {event} ON media_item REFERENCING {tables} EXECUTE FUNCTION tally_{event}();
"""
COUNTED = """
SELECT id, incident_id, place_ids, subject_ids, kind, lat, lon, {} AS change FROM {}
WHERE NOT hidden AND duplicate_of_id IS NULL
"""
ADDED, REMOVED = COUNTED.format(1, "added"), COUNTED.format(-1, "removed")
EVENTS = [
    ("insert", "NEW TABLE added", ADDED),
    ("update", "OLD TABLE removed NEW TABLE added", f"{ADDED} UNION ALL {REMOVED}"),
    ("delete", "OLD TABLE removed", REMOVED),
]


def trigger(event: str, tables: str, items: str) -> migrations.RunSQL:
    statements = "".join(
        ADD.format(
            table=table,
            items=items,
            depends_on=depends_on,
            changes=changes.format(items=items),
            key=", ".join(["incident_id", *key]),
            changed_key=", ".join(f"change.{column}" for column in ["incident_id", *key]),
            values=", ".join(values),
            totals=", ".join(f"sum({value}) AS {value}" for value in values),
            any_total=" OR ".join(f"sum({value}) <> 0" for value in values),
        )
        for table, depends_on, changes, key, values in TOTALS
    )
    create = TRIGGER.format(event=event, tables=tables, statements=statements)
    return migrations.RunSQL([create], f"DROP FUNCTION tally_{event} CASCADE")


class Migration(migrations.Migration):
    dependencies = [("media", "0001_initial")]

    operations = [
        migrations.RunSQL([POSITIONS], "DROP FUNCTION on_globe CASCADE"),
        migrations.RunSQL([SEARCH], "DROP INDEX item_by_words, item_latest_first, features_by_picture"),
        *(trigger(*event) for event in EVENTS),
    ]
