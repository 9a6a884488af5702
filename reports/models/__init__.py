from reports.models.reports import Passage, Report

__all__ = ["Passage", "Report"]
