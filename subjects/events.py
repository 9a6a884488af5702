# The tree changed. It belongs to the installation, so the scope is 0.
SUBJECTS_CHANGED = "subjects changed"
