"""Everything that reads votes, flags, objections and related photos."""

from feedback.selectors.moderation import flagged_for_review, open_objections, waiting_flags
from feedback.selectors.related import related_photos
from feedback.selectors.votes import own_photo_votes, own_report_votes

__all__ = [
    "flagged_for_review",
    "open_objections",
    "own_photo_votes",
    "own_report_votes",
    "related_photos",
    "waiting_flags",
]
