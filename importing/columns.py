"""What a table's columns are usually called."""

COLUMNS = {
    "ref": ["reference", "id", "serial", "uuid", "item id", "report id", "message id", "#"],
    "file": ["file name", "file path", "path", "photo", "image", "picture", "video", "attachment", "source file"],
    "caption": ["description", "message", "text", "content", "comment", "comments", "notes", "note", "details"],
    "title": ["incident title", "headline"],
    "subject": ["label", "subjects", "labels"],
    "further_subjects": [],
    "lat": ["latitude", "gps latitude", "gps lat", "lat dd", "breite", "latitud", "y"],
    "lon": ["longitude", "lng", "long", "gps longitude", "gps lon", "lon dd", "longitud", "x"],
    "position": ["coordinates", "coords", "lat lon", "lat long", "lat lng", "gps", "geopoint"],
    "radius_m": ["gps accuracy", "horizontal accuracy", "accuracy m"],
    "address": ["location", "place", "location name", "town", "city"],
    "taken_at": [
        "taken", "date taken", "date time", "date and time", "date time original", "timestamp", "incident date",
        "post date", "date", "created at", "created", "when",
    ],
    "time": ["time of day", "time taken", "hour"],
    "author": ["photographer", "sender", "reporter", "reported by", "credit", "user", "username"],
    "severity": ["priority"],
    "urgent": [],
    "sha256": [],
    "extra": [],
    # MADIS's own exports say which values the machine guessed, so that a guess never returns as a person's word.
    "subject_source": [],
    "position_source": [],
}  # fmt: skip

# Ushahidi's export always has the day first.
USHAHIDI_DATE_HEADER = "INCIDENT DATE"
