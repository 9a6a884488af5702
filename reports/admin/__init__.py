"""The app's admin pages. Importing a module registers its pages."""

from reports.admin import claims, figures, reports

__all__ = ["claims", "figures", "reports"]
