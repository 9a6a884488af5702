"""Incidents, places and subjects."""
