"""The main job in small: one report, photos that do and don't show what it says, and a message."""

from tests.factories import make_photo

REPORT = """Situation report 1
Issued 10 October 2026, 06:00

Flooding was reported in Tampa. Trees are down in Sarasota. No flooding was reported in Miami.
"""
TABLE = """ref,file,caption,subject,lat,lon,taken_at
tampa-flood,1.jpg,,flooding,27.95,-82.46,2026-10-10T05:00:00
sarasota-trees,2.jpg,Oak across a drive in Sarasota,fallen-trees,,,
miami-flood,3.jpg,,flooding,25.77,-80.19,2026-10-10T05:00:00
message,,We need drinking water in Orlando,,,,2026-10-10T07:00:00
"""
LINKS = {("sitrep.txt", "tampa-flood", "Tampa"), ("sitrep.txt", "sarasota-trees", "Sarasota")}


def write_job(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sitrep.txt").write_text(REPORT)
    (folder / "items.csv").write_text(TABLE)
    for seed in (1, 2, 3):
        (folder / f"{seed}.jpg").write_bytes(make_photo(seed).read())
    return folder


def run_job(installation, incident):
    folder = write_job(installation.folder / incident)
    return installation.run("import", folder, "--incident", incident, "--area", "US-FL")


def links_of(installation, incident):
    return {(link["report"], link["ref"], link["place"]) for link in installation.export("links", incident)}
