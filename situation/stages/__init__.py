"""Importing a module registers its stages."""

from situation.stages import subevents

__all__ = ["subevents"]
