# The incident's area, time zone or start changed, or whether it is an exercise. The target is the incident.
INCIDENT_CHANGED = "incident changed"
# Members came or left, or changed their crews. The targets are their accounts.
MEMBERS_CHANGED = "members changed"
