"""Importing a module registers its admin pages."""

from hotspots.admin import relevance, subevents

__all__ = ["relevance", "subevents"]
