# Admins added, changed or withdrew places. They belong to the installation, so the scope is 0.
PLACES_CHANGED = "places changed"
EXTRACT_UPLOADED = "extract uploaded"
