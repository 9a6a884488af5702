from feedback.models.moderation import Flag, Objection
from feedback.models.votes import Affinity, PhotoVote, ReportVote, Thumb

__all__ = ["Affinity", "Flag", "Objection", "PhotoVote", "ReportVote", "Thumb"]
