"""What this app announces to the stages that follow it."""

# Targets are the sub-events that are new or whose members changed. One may have merged away since.
SUBEVENTS_CHANGED = "situation.subevents-changed"
