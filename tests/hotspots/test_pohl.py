"""The four methods of Pohl et al."""

import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hotspots.clustering import ward
from hotspots.clustering.methods import PohlClustering
from hotspots.clustering.settings import Method
from hotspots.clustering.som import SelfOrganisingMap
from hotspots.clustering.terms import Terms
from hotspots.clustering.two_phase import assign
from language.wordnet import synonym_key
from tests.hotspots.scenes import partition

NAN = float("nan")
POHLS = [method for method in Method if method != Method.ONLINE]


def fit(method, rows, **numbers):
    """Rows are caption, latitude, longitude and hours."""
    lat, lon, hours = np.array([row[1:] for row in rows], dtype=float).reshape(-1, 3).T
    return PohlClustering(method, str, **numbers).fit([row[0] for row in rows], lat, lon, hours * 3600)


def test_inflections_and_synonyms_are_one_term_shown_as_its_commonest_whole_word():
    terms = Terms(["Burning cars", "an automobile burned", "the cars are burning", "police"], synonym_key)
    assert sorted(terms.names) == ["burning", "cars", "police"]
    vectors = terms.vectors(3)
    assert vectors[0] == pytest.approx(vectors[1])


def test_weights_are_term_frequency_times_inverse_document_frequency():
    terms = Terms(["flood flood bridge", "flood", "flood looting https://example.org/page @someone"], str)
    assert sorted(terms.names) == ["bridge", "flood", "looting"]
    weight = dict(zip(terms.names, terms.vectors(3)[0], strict=True))
    assert weight["flood"] / weight["bridge"] == pytest.approx(2 * (1 + math.log(4 / 4)) / (1 + math.log(4 / 2)))


@pytest.mark.parametrize("seed", range(3))
def test_ward_joins_the_pair_that_adds_the_least_squared_error(seed):
    points = np.random.default_rng(seed).normal(size=(12, 3))

    def error(rows):
        return ((points[list(rows)] - points[list(rows)].mean(axis=0)) ** 2).sum()

    groups = {frozenset([row]) for row in range(12)}
    while len(groups) > 2:
        one, other = min(combinations(groups, 2), key=lambda p: error(p[0] | p[1]) - error(p[0]) - error(p[1]))
        groups = groups - {one, other} | {one | other}
        assert partition(range(12), ward.Ward(len(groups)).fit(points).labels_) == groups


def test_rows_outside_wards_sample_join_the_nearest_cluster(monkeypatch):
    monkeypatch.setattr(ward, "TREE_SAMPLE", 20)
    truth = np.arange(90) % 3
    points = np.random.default_rng(0).normal(size=(90, 2)) + 20 * truth[:, None]
    assert partition(range(90), ward.Ward(3).fit(points).labels_) == partition(range(90), truth)


def test_the_map_keeps_neighbours_together_and_ends_with_each_unit_at_its_rows_mean():
    points = np.random.default_rng(0).random((600, 2))
    fitted = SelfOrganisingMap(9).fit(points)
    for unit, weight in enumerate(fitted.weights_):
        assert weight == pytest.approx(points[fitted.labels_ == unit].mean(axis=0), abs=0.01)
        nearest = np.linalg.norm(fitted.weights_ - weight, axis=1).argsort()[1]
        assert np.abs(fitted.lattice_[nearest] - fitted.lattice_[unit]).sum() == 1


@pytest.mark.parametrize("timed", [False, True])
def test_the_second_phase_minimises_cosine_distance_plus_the_gaussian_time_term(timed):
    chance = np.random.default_rng(1)
    vectors = chance.random((60, 6)) ** 4
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    times, first = chance.random(60) * 1e5, np.r_[np.repeat([0, 1, 2], 4), np.full(48, -1)]

    def distance(row, cluster):
        centroid, seen = vectors[first == cluster].mean(axis=0), times[first == cluster]
        gaussian = math.exp(-((times[row] - seen.mean()) ** 2) / (2 * seen.var()))
        return 1 - vectors[row] @ centroid / math.hypot(*centroid) + timed * (1 - gaussian)

    expected = [min(range(3), key=lambda cluster: distance(row, cluster)) for row in range(12, 60)]
    assert assign(first, vectors, times if timed else None).tolist() == [*first[:12], *expected]


def test_only_the_method_with_time_parts_two_days_at_one_place():
    rows = [
        ("flood", lat + n * 1e-4, 0.5, hours + n / 10) for lat, hours in ((1, 0), (1, 48), (2, 0)) for n in range(6)
    ]
    assert [len(cluster.rows) for cluster in fit(Method.GEO, rows).clusters_] == [12, 6]
    assert partition(range(18), fit(Method.GEO_TIME, rows).labels_) == partition(range(18), np.arange(18) // 6)


@pytest.mark.parametrize("method", [Method.SOM, Method.AGGLOMERATIVE])
def test_the_indices_find_the_number_of_topics(method):
    topics = ["flood river levee", "fire smoke flames", "looting police shops", "trees limbs wind"]
    rows = [(f"{topic} {topic.split()[n % 3]}", NAN, NAN, NAN) for topic in topics for n in range(4)]
    fitted = fit(method, rows)
    assert {frozenset(cluster.labels) for cluster in fitted.clusters_} == {frozenset(t.split()) for t in topics}


def test_a_cluster_has_its_median_position_and_five_central_items_across_the_180th_meridian():
    longitudes = [179.90, 179.97, 179.99, -179.99, -179.98, -179.96, -179.5]
    rows = [("reef", -17, lon, 0) for lon in longitudes] + [("port", -17, 170, 0)] * 3
    cluster = fit(Method.GEO, rows, clusters=2).clusters_[0]
    assert cluster.position == pytest.approx((-17, -179.99))
    assert sorted(cluster.central_rows) == [1, 2, 3, 4, 5]


def test_an_item_that_shares_nothing_with_any_cluster_stays_out():
    rows = [("flood", 1, 1, 0)] * 3 + [("fire", 2, 2, 0)] * 3 + [("fire", NAN, NAN, 0), ("picnic", NAN, NAN, 0)]
    labels = fit(Method.GEO, rows, clusters=2).labels_
    assert (labels[6], labels[7]) == (labels[3], -1)


anything = st.tuples(
    st.sampled_from(["", "the", "flood", "flood bridge", "fire", "火事です"]),
    st.sampled_from([(NAN, NAN), (0, 180), (0, -180), (90, 0), (1, 1)]),
    st.sampled_from([NAN, 0, 5]),
).map(lambda row: (row[0], *row[1], row[2]))


@settings(max_examples=60)
@given(st.sampled_from(POHLS), st.lists(anything, max_size=12), st.sampled_from([None, 1, 3, 40]))
def test_any_set_of_items_gives_clusters_that_agree_with_the_labels(method, rows, clusters):
    fitted = fit(method, rows, clusters=clusters)
    assert {frozenset(c.rows.tolist()) for c in fitted.clusters_} == partition(range(len(rows)), fitted.labels_)
    assert len(fitted.clusters_) <= (clusters or len(rows))
    for cluster in fitted.clusters_:
        assert set(cluster.central_rows) <= set(cluster.rows)
        assert len(set(cluster.central_rows)) == min(5, len(cluster.rows))
