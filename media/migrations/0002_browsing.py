"""The indexes of positions, words and pictures."""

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


class Migration(migrations.Migration):
    dependencies = [("media", "0001_initial")]

    operations = [
        migrations.RunSQL([POSITIONS], "DROP FUNCTION on_globe CASCADE"),
        migrations.RunSQL([SEARCH], "DROP INDEX item_by_words, item_latest_first, features_by_picture"),
    ]
