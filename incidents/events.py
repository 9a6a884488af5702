# The incident's area, time zone or start changed. The target is the incident.
INCIDENT_CHANGED = "incident changed"
