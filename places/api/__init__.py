"""Incidents and places."""
