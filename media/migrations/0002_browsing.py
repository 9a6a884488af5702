"""The indexes of positions, words and pictures, and the triggers that keep the tallies."""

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

# SKIP LOCKED folds the group's rows into one unless another transaction is doing so, and never waits or deadlocks.
TALLIES = """
CREATE FUNCTION tally(incident bigint, places bigint[], subjects bigint[], of_kind text, change bigint) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    WITH folded AS (
        DELETE FROM media_tally WHERE id = ANY(ARRAY(
            SELECT id FROM media_tally
            WHERE incident_id = incident AND place_ids = places AND subject_ids = subjects AND kind = of_kind
            FOR UPDATE SKIP LOCKED
        )) RETURNING items
    )
    INSERT INTO media_tally (incident_id, place_ids, subject_ids, kind, items)
    SELECT incident, places, subjects, of_kind, total
    FROM (SELECT coalesce(sum(items), 0) + change AS total FROM folded) summed WHERE total <> 0;
END $$;
"""
GROUP = "incident_id, place_ids, subject_ids, kind"
ADDED = f"SELECT {GROUP}, 1 AS change FROM added WHERE NOT hidden AND duplicate_of_id IS NULL"
REMOVED = f"SELECT {GROUP}, -1 AS change FROM removed WHERE NOT hidden AND duplicate_of_id IS NULL"
TRIGGER = """
CREATE FUNCTION tally_{event}() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM tally({group}, sum(change)) FROM ({changes}) changes GROUP BY {group} HAVING sum(change) <> 0;
    RETURN NULL;
END $$;
CREATE TRIGGER tally_{event} AFTER {event} ON media_item REFERENCING {tables} EXECUTE FUNCTION tally_{event}();
"""
EVENTS = [
    ("insert", "NEW TABLE added", ADDED),
    ("update", "OLD TABLE removed NEW TABLE added", f"{ADDED} UNION ALL {REMOVED}"),
    ("delete", "OLD TABLE removed", REMOVED),
]


class Migration(migrations.Migration):
    dependencies = [("media", "0001_initial")]

    operations = [
        migrations.RunSQL([POSITIONS], "DROP FUNCTION on_globe CASCADE"),
        migrations.RunSQL([SEARCH], "DROP INDEX item_by_words, item_latest_first, features_by_picture"),
        migrations.RunSQL([TALLIES], "DROP FUNCTION tally"),
        *(
            migrations.RunSQL(
                [TRIGGER.format(event=event, tables=tables, changes=changes, group=GROUP)],
                f"DROP FUNCTION tally_{event} CASCADE",
            )
            for event, tables, changes in EVENTS
        ),
    ]
