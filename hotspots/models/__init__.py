from hotspots.models.relevance import WrongItem
from hotspots.models.subevents import Anchor, Backlog, Cell, Lattice, Member, SubEvent

__all__ = ["Anchor", "Backlog", "Cell", "Lattice", "Member", "SubEvent", "WrongItem"]
