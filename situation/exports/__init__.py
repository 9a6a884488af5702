"""Importing a module registers its exports."""

from situation.exports import alerts, updates

__all__ = ["alerts", "updates"]
