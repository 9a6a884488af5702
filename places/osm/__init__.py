"""From an OpenStreetMap file to what is stored of it. Imports no Django.

`reading` keeps what `tags` says is wanted, `features` joins ways into streets, `addresses` gives houses their streets,
and `cutting` makes the map's tiles.
"""

from pathlib import PurePath

SUFFIXES = (".pbf", ".osm", ".osm.gz", ".osm.bz2")


def suffix_of(name: str) -> str:
    """Empty if that is no extract's name."""
    return next((suffix for suffix in SUFFIXES if PurePath(name).name.lower().endswith(suffix)), "")
