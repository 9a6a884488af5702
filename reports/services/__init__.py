"""Everything that writes reports, claims, links and figures."""

from reports.services.verdicts import add_link, confirm_link, reject_link, set_link_votes, undo_verdict

__all__ = [
    "add_link",
    "confirm_link",
    "reject_link",
    "set_link_votes",
    "undo_verdict",
]
