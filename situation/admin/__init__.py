"""Importing a module registers its admin pages."""

from situation.admin import alerts, relevance, subevents, updates

__all__ = ["alerts", "relevance", "subevents", "updates"]
