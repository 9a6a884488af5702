"""Several kinds of event in one town, in memory."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.simulated_incidents import DAY, HOUR, METRES_PER_DEGREE, NO_TOPIC, SCENARIOS, START, Simulation
from benchmarks.subevent_methods import agreement, observe
from hotspots.clustering.indices import each_alone
from hotspots.online.estimator import OnlineSubEvents

FLOOD, FIRE, ROOFS, TREES = range(4)
OTHER_TOWNS = [(town, FLOOD, 25, town, town + 10, 450) for town in range(1, 7)]


def happenings(*rows):
    """Each row is a town, a topic, a number of items, the first and last hour, and a radius in metres."""
    rows = np.array([*rows, *OTHER_TOWNS])
    truth = np.repeat(np.arange(len(rows)), rows[:, 2].astype(int))
    town, topic, _, first, last, radius = rows[truth].T
    chance = np.random.default_rng(0)
    north, east = chance.normal(0, radius, (2, len(truth))) / METRES_PER_DEGREE
    return Simulation(north + town / 4, east, START + chance.uniform(first, last) * HOUR, topic.astype(int), truth)


def groups_of(scene, **known):
    """For each row, the sub-events that its items are in."""
    labels = OnlineSubEvents().fit_predict(replace(observe(scene), **known))
    return [set(labels[scene.truth == row].tolist()) for row in np.unique(scene.truth)]


@pytest.mark.parametrize(
    ("first", "last", "radius"),
    [(34, 34.2, 60), (11, 12, 450), (5, 5.2, 450), (1, 9, 40)],
    ids=["a day later", "just after", "all at once in its midst", "at one spot throughout"],
)
def test_five_messages_of_a_fire_are_no_part_of_the_towns_flood(first, last, radius):
    scene = happenings((0, FLOOD, 40, 0, 10, 450), (0, FIRE, 5, first, last, radius))
    flood, fire, *_ = groups_of(scene, cameras=np.arange(len(scene.truth)))
    assert len(flood) == len(fire) == 1 and flood != fire and min(flood | fire) >= 0


def test_subjects_that_are_mixed_through_each_other_are_one_event():
    trees, roofs, *_ = groups_of(happenings((0, TREES, 30, 0, 10, 450), (0, ROOFS, 15, 0, 10, 450)))
    assert trees == roofs and len(trees) == 1


def test_one_cameras_series_of_shots_is_no_new_event_but_five_peoples_are():
    scene = happenings((0, FLOOD, 40, 0, 10, 450), (0, FIRE, 5, 5, 5.05, 3))
    flood, fire, *_ = groups_of(scene)
    assert flood == fire
    flood, fire, *_ = groups_of(scene, cameras=np.arange(len(scene.truth)))
    assert flood.isdisjoint(fire)


def test_where_towns_alone_set_items_apart_a_sub_event_still_ends():
    scene = happenings((0, NO_TOPIC, 3, -70, -50, 450), (0, FLOOD, 40, 0, 10, 450), (0, FLOOD, 4, 80, 82, 450))
    chatter, flood, next_flood, *_ = groups_of(scene)
    assert flood.isdisjoint(chatter | next_flood)
    assert OnlineSubEvents().fit(observe(scene)).reaches_[0].seconds <= DAY


@pytest.mark.parametrize(
    "name", ["towns, a few subjects each", "towns, a week", "towns, much chatter", "region, lasting for weeks"]
)
def test_simulated_regions(name):
    scenes = list(map(SCENARIOS[name], range(4)))
    found = [each_alone(OnlineSubEvents().fit_predict(observe(scene))) for scene in scenes]
    assert np.mean([agreement(scene.truth, labels) for scene, labels in zip(scenes, found, strict=True)]) >= 0.75
