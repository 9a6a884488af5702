"""The app's jobs. Importing a module registers its stages."""

from reports.stages import reading

__all__ = ["reading"]
