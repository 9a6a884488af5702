"""Importing a module registers its exports."""

from situation.exports import alerts, relevance, subevents, updates

__all__ = ["alerts", "relevance", "subevents", "updates"]
