"""Keeping an incident's sub-events current. Only workers import this, as it loads SciPy."""

from situation.services.subevents.refreshing import refresh_subevents

__all__ = ["refresh_subevents"]
