"""Finding the stretches of time in which a term is far more frequent than usual."""

from dataclasses import dataclass

import numpy as np

from alerts.bursts.counting import DAY, HOUR
from alerts.bursts.statistics import FEWEST_VOICES, deviation, least_deviation, sta_lta

WINDOWS = (HOUR // 2, HOUR, 2 * HOUR, 3 * HOUR)
LEAST_HISTORY = 2 * HOUR
LEEWAY = 1.25  # how much busier than yesterday the whole stream may be at no surprise
NOON, NIGHT = 3.0, 4.0  # how many times above and below its mean a daily rhythm may go


@dataclass(frozen=True)
class Span:
    """Row `row` bursts from slot `start` up to, but not including, `stop`."""

    row: int
    start: int
    stop: int
    count: int
    expected: float


@dataclass(frozen=True)
class BurstDetector:
    """A window bursts when it passes both tests against the 24 hours before it. Nothing later is looked at."""

    m: float = 2.5
    b: float = 2.0

    def find(self, counts: np.ndarray, totals: np.ndarray, is_word: np.ndarray, began: int = 0) -> list[Span]:
        """`counts` (terms, slots), the whole stream's `totals` (slots,), `is_word` (terms,), and its first slot."""
        covered = np.zeros(counts.shape, dtype=bool)
        strength, rate = np.zeros(counts.shape), np.zeros(counts.shape)
        for window in WINDOWS:
            count, before = _sums(counts, 0, window), _sums(counts, window, DAY)
            exposure = _exposure(count, before, totals, is_word, window, began)
            # One use is added, so that a term which is new has an average too.
            expected, surprise = (before + 1) * exposure, deviation(count, before + 1, exposure)
            bursts = (surprise > least_deviation(expected)) & (sta_lta(count, expected, self.m, self.b) > 1)
            bursts &= (count >= FEWEST_VOICES) & (np.arange(len(totals)) + 1 - window - began >= LEAST_HISTORY)
            for back in range(min(window, len(totals))):
                covered[:, : len(totals) - back] |= bursts[:, back:]
            stronger = bursts & (surprise > strength)
            strength[stronger], rate[stronger] = surprise[stronger], expected[stronger] / window
        edges = np.argwhere(np.diff(covered, axis=1, prepend=False, append=False)).reshape(-1, 4)
        return [
            self._core(row, start, counts[row, start:stop], rate[row, start + strength[row, start:stop].argmax()])
            for row, start, _, stop in edges.tolist()
        ]

    def _core(self, row: int, offset: int, counts: np.ndarray, rate: float) -> Span:
        """Windows overhang a burst at both ends. Keep the stretch with the greatest excess over m times the rate."""
        excess = np.r_[0, np.cumsum(counts - self.m * rate)]
        stop = int((excess - np.minimum.accumulate(excess)).argmax())
        start = int(excess[:stop].argmin())
        return Span(row, offset + start, offset + stop, int(counts[start:stop].sum()), float(rate) * (stop - start))


def _exposure(
    count: np.ndarray, before: np.ndarray, totals: np.ndarray, is_word: np.ndarray, window: int, began: int
) -> np.ndarray:
    """For the window that ends at each slot, the count that is usual for each use in the day before it.

    It follows the rest of the stream, which takes out the daily rhythm. Except for words it is capped near
    yesterday's at that hour, so that a disaster which makes everything busier still shows.
    """
    total, total_before = _sums(totals, 0, window), _sums(totals, window, DAY)
    history = np.maximum(np.arange(len(totals)) + 1 - window - began, 1)
    even = window / np.minimum(history, DAY)
    # A voice may first use a term later than it first spoke, so a count can exceed the total.
    rest, rest_before = np.maximum(total - count, 0), np.maximum(total_before - before, 0)
    exposure = (rest + FEWEST_VOICES * even + 1) / (rest_before + FEWEST_VOICES)
    yesterday = _sums(totals, DAY - HOUR // 2, window + HOUR)
    at_most = (yesterday + 2 * np.sqrt(yesterday) + 2) * window / (window + HOUR) / np.maximum(total_before, 1)
    cap = np.where(history > DAY, LEEWAY * np.clip(at_most, even / NIGHT, even * NOON), even * NOON)
    is_all = rest + rest_before == 0
    return np.where(is_word[:, None], exposure, np.where(is_all, cap, np.minimum(exposure, cap)))


def _sums(values: np.ndarray, gap: int, length: int) -> np.ndarray:
    """At each slot, the sum of the `length` slots that end `gap` slots before it."""
    running = np.cumsum(np.insert(values, 0, 0, axis=-1), axis=-1)
    ends = np.arange(1, values.shape[-1] + 1) - gap
    return running[..., np.maximum(ends, 0)] - running[..., np.maximum(ends - length, 0)]
