"""Importing a module registers its admin pages."""

from situation.admin import relevance, subevents

__all__ = ["relevance", "subevents"]
