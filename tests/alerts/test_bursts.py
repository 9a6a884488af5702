from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import power_divergence

from alerts.bursts import growth
from alerts.bursts.counting import DAY, HOUR, slot_of, time_of
from alerts.bursts.detector import BurstDetector
from alerts.bursts.statistics import deviation, sta_lta
from benchmarks.bursts import evaluate

RHYTHM = 10 * (1 - 0.8 * np.cos(2 * np.pi * np.arange(3 * DAY) / DAY))


def find(counts, totals, is_word=False):
    return BurstDetector().find(np.array([counts]), np.array(totals), np.array([is_word]))


def test_the_deviation_is_the_g_test_and_tends_to_the_plain_z_score():
    g = power_divergence([25, 100], [125 / 21, 125 * 20 / 21], lambda_="log-likelihood").statistic
    assert deviation(25, 100, 0.05) ** 2 == pytest.approx(g)
    assert deviation(1_003_000, 1e12, 1e-6) == pytest.approx(3, abs=0.01)
    assert sta_lta(30, 10, m=2, b=5) == 1.2


@pytest.mark.parametrize("seed", range(5))
def test_the_morning_rise_is_no_burst_but_a_fivefold_stream_is(seed):
    chance = np.random.default_rng(seed)
    totals = chance.poisson(RHYTHM)
    assert find(totals, totals) == []
    start = 2 * DAY + 4 * HOUR * (seed + 1) - HOUR
    totals[start : start + 2 * HOUR] += chance.poisson(4 * RHYTHM[start : start + 2 * HOUR])
    [span] = find(totals, totals)
    assert start - 1 <= span.start <= start + 2


def test_a_word_nobody_used_before_bursts_with_six_voices():
    totals, counts = np.full(2 * DAY, 10), np.zeros(2 * DAY, int)
    counts[150:152] = 3
    assert [(span.start, span.stop, span.count) for span in find(counts, totals + counts, True)] == [(150, 152, 6)]


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), min_size=1, max_size=120))
def test_any_counts_give_orderly_spans_with_no_invalid_arithmetic(slots):
    counts, totals = np.array(slots).T
    with np.errstate(all="raise"):
        spans = find(counts, totals)
    assert all(span.count == counts[span.start : span.stop].sum() > span.expected > 0 for span in spans)


def test_a_subevent_grows_fast_only_with_several_voices():
    def surges(voices):
        steady = [growth.Heard(time_of(slot), slot) for slot in range(0, 40, 2)]
        rush = [growth.Heard(time_of(40) + timedelta(minutes=n), 100 + n % voices) for n in range(40)]
        stream = 20 + np.bincount([slot_of(each.at) for each in rush], minlength=DAY)
        return growth.surges(steady + rush, stream, 0)

    assert [(slot_of(surge.since), surge.count) for surge in surges(40)] == [(40, 40)]
    assert surges(2) == []


@pytest.mark.slow
@pytest.mark.parametrize("hourly", [50, 200])
def test_fivefold_bursts_are_caught_with_few_false_alerts(hourly):
    caught, false, _ = evaluate(range(200, 220), hourly, (5, 1000))
    assert caught >= 0.95
    assert false < 0.1
