"""Finding the stretches of time in which a term is far more frequent than usual."""

from dataclasses import dataclass

import numpy as np

from situation.bursts.counting import DAY, HOUR
from situation.bursts.statistics import FEWEST_VOICES, deviation, sta_lta

WINDOWS = (HOUR // 2, HOUR, 2 * HOUR, 3 * HOUR)
LEAST_HISTORY = 2 * HOUR
# How much busier than usual the whole stream may be before its subjects and places burst with it.
LEEWAY, FIRST_DAY_LEEWAY = 1.5, 3.0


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

    deviations: float = 4.5
    m: float = 2.0
    b: float = 2.0

    def find(self, counts: np.ndarray, totals: np.ndarray, is_word: np.ndarray, began: int = 0) -> list[Span]:
        """`counts` (terms, slots), the whole stream's `totals` (slots,), `is_word` (terms,), and its first slot."""
        covered = np.zeros(counts.shape, dtype=bool)
        strength, rate = np.zeros(counts.shape), np.zeros(counts.shape)
        for window in WINDOWS:
            count, expected, exposure = expectation(counts, totals, is_word, window, began)
            # The average is itself an estimate, and the less history there is the more it may be off.
            surprise = deviation(count, expected) / np.sqrt(1 + exposure)
            bursts = (surprise > self.deviations) & (sta_lta(count, expected, self.m, self.b) > 1)
            bursts &= (count >= FEWEST_VOICES) & (np.arange(len(totals)) + 1 - window - began >= LEAST_HISTORY)
            for back in range(window):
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


def expectation(
    counts: np.ndarray, totals: np.ndarray, is_word: np.ndarray, window: int, began: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For the window ending at each slot: its count, the expected count, and the latter's share of the day before.

    That share follows the rest of the stream, which takes out the daily rhythm. For subjects and places it is capped
    near yesterday's, so that a disaster which makes everything busier still shows.
    """
    count, before = _sums(counts, 0, window), _sums(counts, window, DAY)
    total, total_before = _sums(totals, 0, window), _sums(totals, window, DAY)
    history = np.clip(np.arange(len(totals)) + 1 - window - began, 1, DAY)
    even = window / history
    yesterday = _sums(totals, DAY, window) / np.maximum(total_before, 1)
    usual = np.maximum(even, yesterday)
    exposure = (total - count + FEWEST_VOICES * usual + 1) / (total_before - before + FEWEST_VOICES)
    most = usual * np.where(history < DAY, FIRST_DAY_LEEWAY, LEEWAY)
    exposure = np.where(is_word[:, None], exposure, np.minimum(exposure, most))
    return count, (before + 1) * exposure, exposure


def _sums(values: np.ndarray, gap: int, length: int) -> np.ndarray:
    """At each slot, the sum of the `length` slots that end `gap` slots before it."""
    running = np.cumsum(np.insert(values, 0, 0, axis=-1), axis=-1)
    ends = np.arange(1, values.shape[-1] + 1) - gap
    return running[..., np.maximum(ends, 0)] - running[..., np.maximum(ends - length, 0)]
