"""Zoppi et al.'s labelling, on the paper's own example where it has one."""

from collections import Counter
from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Refused
from hotspots.relevance import labelling
from hotspots.relevance.labelling import RelevanceLabeller
from hotspots.relevance.settings import (
    PROFILES,
    Index,
    Outcome,
    Settings,
    Tolerance,
    Weight,
    chosen_settings,
    parse_alphas,
)

NAN = float("nan")
NARROW = Tolerance(0.002, 0.002, timedelta(hours=1))


def around(count, lat, lon):
    return [(lat + n * 1e-5, lon - n * 1e-5, 60.0 * n) for n in range(count)]


FLORENCE = around(10, 43.762, 11.248) + around(6, 43.763, 11.265) + around(5, 43.772, 11.253)  # figure 2


def label(events, severities=None, **settings):
    events = np.array(events, dtype=float).reshape(-1, 3)
    return RelevanceLabeller(Settings(**settings)).fit(events, severities or [1] * len(events))


@pytest.mark.parametrize(
    ("alphas", "succeeded", "groups"),
    [
        ((50,), None, [0] * 21),
        ((50, 40, 30, 20), 40, [1] * 10 + [0] * 11),
        ((30,), 30, [1] * 10 + [0] * 11),
    ],
)
def test_the_threshold_falls_until_a_set_passes_as_in_section_4_2(alphas, succeeded, groups):
    fitted = label(FLORENCE, tolerance=NARROW, alphas=alphas)
    assert (fitted.alpha_, fitted.groups_.tolist()) == (succeeded, groups)
    assert fitted.outcome_ == (Outcome.CLUSTERING if succeeded else Outcome.UNSUCCESSFUL)


def test_a_low_threshold_finds_all_three_sets_of_figure_2():
    assert label(FLORENCE, tolerance=NARROW, alphas=(20,)).groups_.tolist() == [1] * 10 + [2] * 6 + [3] * 5


def test_a_wide_tolerance_passes_everything_at_the_statistical_check():
    fitted = label(FLORENCE)
    assert (fitted.outcome_, set(fitted.labels_)) == (Outcome.STATISTICAL, {"relevant"})


def test_wrong_events_take_no_part_and_come_last():
    fitted = label([(1000, 11, 0), (43, 999, 0), (43, 11, NAN), (NAN, NAN, 0), *around(3, 43, 11)])
    assert fitted.labels_ == ["wrong"] * 4 + ["relevant"] * 3
    assert set(fitted.order_[-4:]) == {0, 1, 2, 3}


@pytest.mark.parametrize(("index", "close"), [(Index.MEAN, [6]), (Index.MEDIAN, [4]), (Index.MODE, [0, 0.1, 0.2])])
def test_each_index_has_its_own_middle(index, close):
    values = np.array([0, 0.1, 0.2, 4, 6, 12, 19.7])
    assert values[labelling.is_close(values[:, None], index)].tolist() == close


def test_a_value_exactly_one_tolerance_away_is_not_close():
    events = [(41.9, 12.5, 0)] * 3 + [(41.96, 12.5, 0), (41.9, 12.5, 4 * 3600), (41.959, 12.5, 0), (41.9, 12.5, 0)]
    assert label(events, index=Index.MEDIAN).groups_.tolist() == [1, 1, 1, 0, 0, 1, 1]


def test_severity_puts_a_small_severe_set_first_and_changes_no_label():
    fitted = label(FLORENCE, [0.1] * 16 + [1] * 5, tolerance=NARROW, alphas=(20,))
    assert fitted.groups_.tolist() == [2] * 10 + [3] * 6 + [1] * 5
    assert set(fitted.order_[:5]) == set(range(16, 21))


def test_weighed_by_severity_a_small_severe_set_passes_alone():
    fitted = label(FLORENCE, [0.1] * 16 + [1] * 5, tolerance=NARROW, weight=Weight.SEVERITY)
    assert (fitted.alpha_, fitted.groups_.tolist()) == (50, [0] * 16 + [1] * 5)


def test_medoids_from_a_sample_label_every_event(monkeypatch):
    monkeypatch.setattr(labelling, "MEDOID_SAMPLE", 30)
    assert Counter(label(FLORENCE * 10, tolerance=NARROW).labels_) == {"relevant": 100, "not-relevant": 110}


@given(st.integers(0, 99), st.integers(0, 40), st.sampled_from(Index), st.floats(179.8, 180.2))
def test_neither_the_order_nor_the_180th_meridian_changes_a_label(seed, count, index, meridian):
    chance = np.random.default_rng(seed)
    events = (chance.normal(size=(count, 3)) + 3 * chance.integers(3, size=(count, 1))) * [0.03, 0.03, 7000]
    order = chance.permutation(count)
    moved = events[order]
    moved[:, 1] = (moved[:, 1] + meridian + 180) % 360 - 180
    here, there = label(events, index=index), label(moved, index=index)
    assert there.labels_ == [here.labels_[row] for row in order]
    assert sorted(there.order_) == list(range(count))


def test_the_profiles_are_those_of_table_ix_and_yield_to_given_settings():
    assert len(PROFILES) == 12
    assert PROFILES["city-single-time"] == Settings(Tolerance.parse("0.03,0.03,2h"), (50,), Index.MEAN)
    assert PROFILES["country-multiple-space"] == Settings(Tolerance.parse("0.2,0.2,6h"), (50, 40, 30), Index.MODE)
    assert chosen_settings("country-unknown", None, None, "mode", None) == Settings(
        Tolerance.parse("0.8, 0.8, 360 min"), (50, 40), Index.MODE
    )


@pytest.mark.parametrize("text", ["0.06,0.06", "0.06,0.06,4", "0,06,0,06,4h", "0,1,1h", "-1,1,1h", "nan,1,1h"])
def test_a_tolerance_that_is_not_clear_is_refused(text):
    with pytest.raises(Refused):
        Tolerance.parse(text)


def test_thresholds_fall_however_they_are_typed():
    assert parse_alphas("20, 50%,30") == (50, 30, 20)
    for text in ("0", "101", "half", "50,,20"):
        with pytest.raises(Refused):
            parse_alphas(text)
