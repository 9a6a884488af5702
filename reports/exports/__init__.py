"""The app's exports. Importing a module registers its tables."""

from reports.exports import links

__all__ = ["links"]
