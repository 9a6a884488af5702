from hotspots.models.relevance import WrongItem
from hotspots.models.subevents import Member, SubEvent

__all__ = ["Member", "SubEvent", "WrongItem"]
