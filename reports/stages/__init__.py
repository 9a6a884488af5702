"""The app's jobs. Importing a module registers its stages."""

from reports.stages import claims, figures, reading

__all__ = ["claims", "figures", "reading"]
