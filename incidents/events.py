# The incident's area, time zone or start changed, or whether it is an exercise. The target is the incident.
INCIDENT_CHANGED = "incident changed"
