"""Everything that reads reports, claims, links and figures."""

from reports.selectors.reports import all_reports, shown_reports

__all__ = ["all_reports", "shown_reports"]
