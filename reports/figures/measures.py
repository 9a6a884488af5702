"""The figures that are tracked, and what is known of one that was found."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Measure(StrEnum):
    DEAD = "dead"
    INJURED = "injured"
    MISSING = "missing"
    DISPLACED = "displaced"
    SHELTERED = "sheltered"
    AFFECTED = "affected"
    HOMES_DESTROYED = "homes-destroyed"
    HOMES_DAMAGED = "homes-damaged"

    @property
    def counts_homes(self) -> bool:
        return self in (Measure.HOMES_DESTROYED, Measure.HOMES_DAMAGED)


class Bound(StrEnum):
    EXACT = ""
    AT_LEAST = "at least"
    ABOUT = "about"
    AT_MOST = "up to"


class Scope(StrEnum):
    TOTAL = "total"  # of this disaster, in all that the report covers
    PLACE = "place"  # of one place within the area
    PART = "part"  # of one group, one day or one relief activity, or outdone by the report's total
    ELSEWHERE = "elsewhere"  # of another country, or of several
    OTHER_EVENT = "other-event"  # of an earlier disaster, or of violence or disease alongside this one
    PLANNED = "planned"  # a forecast, a target or a capacity


@dataclass(frozen=True)
class Spot:
    """A place that a text names."""

    start: int
    end: int
    place_id: int
    covers_area: bool = False
    outside_area: bool = False
    level: int = 0  # 0 for a country, and higher for finer kinds


@dataclass
class Count:
    """`start` and `end` enclose the number, and `reach` is where the words that say what it counts end."""

    measure: Measure | None  # None for another quantity, which `label` names
    value: int
    bound: Bound
    start: int
    end: int
    reach: int
    label: str = ""
    in_families: bool = False
    scope: Scope = Scope.TOTAL
    place_id: int | None = None
    is_located: bool = False  # the text says where it holds, if only that it is the whole area
    is_loose: bool = False  # the word only comes close to the measure, as "evacuated" does to "displaced"
    doubt: str = ""  # why it is only proposed, in words for a manager

    def moved(self, by: int) -> "Count":
        return replace(self, start=self.start + by, end=self.end + by, reach=self.reach + by)
