from reports.models.claims import Claim, Mention
from reports.models.figures import Figure
from reports.models.links import Link, Verdict
from reports.models.reports import Passage, Report

__all__ = ["Claim", "Figure", "Link", "Mention", "Passage", "Report", "Verdict"]
