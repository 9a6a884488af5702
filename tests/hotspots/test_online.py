"""The default method in memory."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.simulated_incidents import DAY, HOUR, SCENARIOS, hotspots
from benchmarks.subevent_methods import agreement, observe
from hotspots.clustering.indices import each_alone
from hotspots.geometry import to_points
from hotspots.online.content import CHANNELS, WIDTH, sketch
from hotspots.online.estimator import OnlineSubEvents
from hotspots.online.grid import STEPS, Grid, tallies
from hotspots.online.layer import Layer
from hotspots.online.observations import Observations
from tests.hotspots.scenes import partition


def simulated(name):
    scene = SCENARIOS[name](7)
    return scene.truth, observe(scene, scene.embeddings(), scene.subjects())


@pytest.mark.parametrize(
    "name", ["one building", "city block, hours", "town, few items", "islands on the 180th meridian"]
)
def test_it_finds_its_own_scales(name):
    truth, items = simulated(name)
    assert agreement(truth, each_alone(OnlineSubEvents().fit_predict(items))) >= 0.8


def test_the_scales_follow_the_incident_when_it_is_stretched():
    _, items = simulated("town, few items")
    small = OnlineSubEvents().fit(items).grids_[Layer.COMPLETE]
    stretched = replace(items, points=items.points * 64, times=items.times * 8)
    large = OnlineSubEvents().fit(stretched).grids_[Layer.COMPLETE]
    assert (large.metres / small.metres, large.seconds / small.seconds) == pytest.approx((64, 8), rel=0.2)


def test_messages_placed_at_their_towns_centres_do_not_shrink_the_scales():
    scene = hotspots(0, items=400, events=12, area=40e3, period=2 * DAY, radius=300, duration=6 * HOUR)
    exact = np.arange(400) % 4 == 0
    lat, lon = (np.where(exact, degrees, np.round(degrees / 0.06) * 0.06) for degrees in (scene.lat, scene.lon))
    items = observe(replace(scene, lat=lat, lon=lon), scene.embeddings(), scene.subjects())
    labels = each_alone(OnlineSubEvents().fit_predict(items))
    assert agreement(scene.truth[exact], labels[exact]) > 0.8 < agreement(scene.truth[~exact], labels[~exact])


def test_a_cells_sums_give_the_mean_and_scatter_of_its_items():
    _, items = simulated("one building")
    grid = Grid(metres=100, seconds=20_000, growth=1, fineness=1)
    item_keys, shares = grid.place(items)
    keys, cell_of = np.unique(item_keys, axis=0, return_inverse=True)
    moments = grid.moments(keys, tallies(shares, cell_of, len(keys)))
    fullest = moments.counts.argmax()
    at = np.column_stack([items.points / 100, items.times / 20_000])[cell_of == fullest]
    assert moments.means[fullest] == pytest.approx(at.mean(axis=0), abs=0.5 / STEPS)
    assert moments.scatters[fullest] / len(at) == pytest.approx(np.cov(at.T, bias=True), abs=0.003)


def test_sketches_keep_the_cosines_of_embeddings():
    chance = np.random.default_rng(0)
    one, noise = chance.normal(size=(2, 384))
    for mix in (0.2, 1, 5):
        other = one + mix * noise
        cosine = one @ other / np.linalg.norm(one) / np.linalg.norm(other)
        sketches = [sketch(vector, None, "")[0] / 127 for vector in (one, other)]
        assert sketches[0] @ sketches[1] == pytest.approx(cosine, abs=0.15)


anything = st.tuples(
    st.sampled_from([None, (0, 180), (0, -180), (90, 0), (1, 1), (1.0001, 1), (1.01, 1)]),
    st.sampled_from([None, -2e9, 1.7e9, 1.7e9 + 60, 1.7e9 + 9000]),
    st.sampled_from(["", "flooding", "wildfire"]),
)


@settings(max_examples=40)
@given(st.lists(anything, max_size=25), st.randoms())
def test_any_items_in_any_order_give_the_same_groups_of_at_least_two(rows, chance):
    items = Observations(
        layers=np.array([Layer.of(at is not None, time is not None) for at, time, _ in rows], dtype=int),
        points=np.array([to_points(*at) if at else np.zeros(3) for at, _, _ in rows]).reshape(-1, 3),
        times=np.array([time or 0.0 for _, time, _ in rows]),
        sketches=np.array([sketch(None, None, row[2]) for row in rows], np.int8).reshape(-1, CHANNELS, WIDTH),
        kinds=np.array([len(subject) and ord(subject[0]) for _, _, subject in rows], dtype=int),
        places=np.zeros(len(rows), dtype=int),
        ranks=np.arange(len(rows)),
    )
    order = chance.sample(range(len(rows)), len(rows))
    groups = partition(range(len(rows)), OnlineSubEvents().fit_predict(items))
    assert partition(order, OnlineSubEvents().fit_predict(items[np.array(order, dtype=int)])) == groups
    assert all(len(group) >= 2 for group in groups)
