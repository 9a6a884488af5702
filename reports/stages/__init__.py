"""The app's jobs. Importing a module registers its stages."""

from reports.stages import figures, reading

__all__ = ["figures", "reading"]
