from reports.models.claims import Claim, Mention
from reports.models.figures import Figure, OwnMeasure
from reports.models.links import Link, Verdict
from reports.models.notes import Note
from reports.models.reports import Passage, Report

__all__ = ["Claim", "Figure", "Link", "Mention", "Note", "OwnMeasure", "Passage", "Report", "Verdict"]
