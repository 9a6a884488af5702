"""Incidents, their members and roles, and the history of changes."""
