# It has no targets: the rows themselves are marked, and one job sees to them all.
TALLIES_CHANGED = "tallies changed"
DELIVER = "alerts.notify"  # the stage, whose targets are recipients
