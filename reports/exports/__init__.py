"""The app's exports. Importing a module registers its tables."""

from reports.exports import figures, links

__all__ = ["figures", "links"]
