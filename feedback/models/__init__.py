from feedback.models.changes import Batch, Notice
from feedback.models.moderation import Flag, Objection
from feedback.models.votes import Affinity, PhotoVote, ReportVote, Thumb

__all__ = ["Affinity", "Batch", "Flag", "Notice", "Objection", "PhotoVote", "ReportVote", "Thumb"]
