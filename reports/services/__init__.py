"""Everything that writes reports, claims, links and figures."""

from reports.services.corrections import correct_report
from reports.services.figure_entries import enter_figure, reject_figure, restore_figure
from reports.services.intake import add_pasted_report, add_report, read_again
from reports.services.verdicts import add_link, confirm_link, reject_link, set_link_votes, undo_verdict

__all__ = [
    "add_link",
    "add_pasted_report",
    "add_report",
    "confirm_link",
    "correct_report",
    "enter_figure",
    "read_again",
    "reject_figure",
    "reject_link",
    "restore_figure",
    "set_link_votes",
    "undo_verdict",
]
