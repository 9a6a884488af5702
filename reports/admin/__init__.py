"""The app's admin pages. Importing a module registers its pages."""

from reports.admin import claims

__all__ = ["claims"]
