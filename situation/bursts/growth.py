"""Whether a sub-event is worth an alert: new, with several voices behind it, or growing fast."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from situation.bursts.counting import spell_of
from situation.bursts.statistics import FEWEST_VOICES, deviation, sta_lta

YOUTH = timedelta(hours=3)
SHORT, LONG = timedelta(hours=1), timedelta(hours=6)
M, B, DEVIATIONS = 3.0, 2.0, 3.5

Heard = tuple[int, datetime]  # a voice, and when


def is_corroborated(heard: Sequence[Heard]) -> bool:
    return len({voice for voice, _ in heard}) >= FEWEST_VOICES


def spells(heard: Sequence[Heard]) -> int:
    return len({spell_of(voice, at) for voice, at in heard})


def usual_if_growing(recent: Sequence[Heard], earlier: Sequence[Heard], length: timedelta) -> float | None:
    """The count expected in the last hour from the `length` before it, if the real one is far above it."""
    count, expected = spells(recent), (spells(earlier) + 1) * (SHORT / length)
    is_far_above = sta_lta(count, expected, M, B) > 1 and deviation(count, expected) > DEVIATIONS
    return expected if is_corroborated(recent) and is_far_above else None
