"""Grouping bursts whose terms are used together, so that one happening raises one alert."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Protocol, TypeVar

from alerts.bursts.counting import EVERYTHING, PLACE, SLOT, SUBJECT, WORD

TOGETHER = 0.4


class Bursting(Protocol):
    term: str
    since: datetime
    until: datetime
    count: int
    companions: list[str]


B = TypeVar("B", bound=Bursting)


def companions(voices: Sequence[Iterable[str]]) -> list[str]:
    """The terms that go with a burst, commonest first, given those of one item from each of its voices."""
    uses = Counter(term for terms in voices for term in terms)
    return sorted((term for term in uses if uses[term] >= TOGETHER * len(voices)), key=lambda term: (-uses[term], term))


def precedence(burst: Bursting) -> tuple[int, int, str]:
    """Places found groups, then subjects, then words, then the whole stream; the larger first."""
    return [PLACE, SUBJECT, WORD, EVERYTHING].index(burst.term[:2]), -burst.count, burst.term


def partner(burst: Bursting, grouped: Iterable[B]) -> B | None:
    """The burst whose group this one joins, if any."""
    return min((other for other in grouped if _belongs(burst, other)), key=precedence, default=None)


def _belongs(burst: Bursting, other: Bursting) -> bool:
    if burst.since > other.until + 2 * SLOT or other.since > burst.until + 2 * SLOT:
        return False
    # A further place must never slip into an alert about somewhere else, which may be acknowledged already.
    if burst.term.startswith(PLACE):
        if other.term.startswith(PLACE):  # one lies within the other
            return burst.term in other.companions and other.term in burst.companions
        return burst.term == next((term for term in other.companions if term.startswith(PLACE)), None)
    return burst.term in other.companions or other.term in burst.companions
