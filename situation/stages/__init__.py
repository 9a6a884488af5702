"""Importing a module registers its stages."""

from situation.stages import alerts, subevents, updates

__all__ = ["alerts", "subevents", "updates"]
