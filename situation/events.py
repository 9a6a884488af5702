"""What this app announces to the stages that follow it."""

# Targets are the sub-events that are new or whose members changed. One may have merged away since.
SUBEVENTS_CHANGED = "situation.subevents-changed"

# These two have no targets: the rows themselves are marked, and one job sees to them all.
TALLIES_CHANGED = "situation.tallies-changed"
CANDIDATES_CHANGED = "situation.candidates-changed"
