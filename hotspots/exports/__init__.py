"""Importing a module registers its exports."""

from hotspots.exports import relevance, subevents

__all__ = ["relevance", "subevents"]
