"""Everything that writes reports, claims, links and figures."""

from reports.services.corrections import correct_report
from reports.services.intake import add_pasted_report, add_report, read_again
from reports.services.verdicts import add_link, confirm_link, reject_link, set_link_votes, undo_verdict

__all__ = [
    "add_link",
    "add_pasted_report",
    "add_report",
    "confirm_link",
    "correct_report",
    "read_again",
    "reject_link",
    "set_link_votes",
    "undo_verdict",
]
