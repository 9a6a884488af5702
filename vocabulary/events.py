"""What changed in the vocabulary. It belongs to the installation, so the scope is 0."""

PLACES_CHANGED = "places changed"
SUBJECTS_CHANGED = "subjects changed"
