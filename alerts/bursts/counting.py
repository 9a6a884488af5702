"""What is counted: distinct voices for each term, by the time that their items were taken."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Protocol

SLOT = timedelta(minutes=15)
HOUR, DAY = 4, 96  # in slots
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

# A term is one of these marks, then a word's stem or a row's id.
WORD, SUBJECT, PLACE = "w:", "s:", "p:"
EVERYTHING = "*"  # the term that every item has


class Counted(Protocol):
    @property
    def at(self) -> datetime: ...
    @property
    def spell(self) -> int: ...
    @property
    def terms(self) -> Sequence[str]: ...


def slot_of(at: datetime) -> int:
    return (at - EPOCH) // SLOT


def time_of(slot: int) -> datetime:
    return EPOCH + slot * SLOT


def fingerprint(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest(), signed=True)


def spell_of(voice: int, at: datetime) -> int:
    """One voice's hour. The hours of different voices are staggered, or every count would jump on the hour."""
    return fingerprint(voice, (slot_of(at) + voice) // HOUR)


def tally(signals: Iterable[Counted]) -> Counter[tuple[str, int]]:
    """Counts by term and slot. Within a spell, only a term's first use counts."""
    first: dict[tuple[str, int], int] = {}
    for signal in signals:
        slot, spell = slot_of(signal.at), signal.spell
        for term in signal.terms:
            first[term, spell] = min(slot, first.get((term, spell), slot))
    return Counter((term, slot) for (term, _), slot in first.items())
