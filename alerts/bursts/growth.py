"""Whether a sub-event is worth an alert: new, with several voices behind it, or growing fast."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from alerts.bursts.counting import EVERYTHING, slot_of, spell_of, tally, time_of
from alerts.bursts.detector import BurstDetector
from alerts.bursts.statistics import FEWEST_VOICES

YOUTH = timedelta(hours=3)


class Heard(NamedTuple):
    """One item of a sub-event. Lists of them are in order of time."""

    at: datetime
    voice: int
    terms: tuple[str, ...] = (EVERYTHING,)

    @property
    def spell(self) -> int:
        return spell_of(self.voice, self.at)


@dataclass(frozen=True)
class Surge:
    since: datetime
    until: datetime
    count: int
    expected: float | None = None


def birth(heard: Sequence[Heard]) -> list[Surge]:
    """Its first hours, if enough voices spoke in them."""
    young = [each for each in heard if each.at <= heard[0].at + YOUTH]
    return [Surge(young[0].at, young[-1].at, len({each.spell for each in young}))] if _is_corroborated(young) else []


def surges(heard: Sequence[Heard], stream: np.ndarray, origin: int) -> list[Surge]:
    """The bursts of its own counts. `stream` is the whole incident's count in each slot from `origin` on."""
    counts, began = np.zeros_like(stream), slot_of(heard[0].at) - origin
    for (_, slot), count in tally(heard).items():
        counts[slot - origin] = count
    totals = np.maximum(stream, counts) * (np.arange(len(stream)) >= began)
    found = []
    for span in BurstDetector().find(counts[None], totals, np.array([False]), began):
        since, until = time_of(origin + span.start), time_of(origin + span.stop)
        if _is_corroborated(within := [each for each in heard if since <= each.at < until]):
            found.append(Surge(within[0].at, within[-1].at, span.count, span.expected))
    return found


def _is_corroborated(heard: Sequence[Heard]) -> bool:
    return len({each.voice for each in heard}) >= FEWEST_VOICES
