# Targets are the sub-events that are new or whose members changed. One may have merged away since.
SUBEVENTS_CHANGED = "sub-events changed"
