"""What is counted in a disaster."""

from dataclasses import dataclass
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


@dataclass(frozen=True)
class OwnMeasure:
    """A measure that a manager defines. A wording is a few words, such as "customers without power"."""

    key: str
    wordings: tuple[str, ...]
