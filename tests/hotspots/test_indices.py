"""The indices against the paper's equations, written out plainly."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from hotspots.clustering import indices
from hotspots.clustering.indices import Quality

labellings = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=2, max_size=30)


def test_dunn_davies_bouldin_and_silhouette_follow_their_definitions():
    points = np.random.default_rng(0).normal(size=(15, 3)) + np.repeat([0, 3, 7], 5)[:, None]
    groups = np.split(points, 3)
    gap = min(math.dist(p, q) for one, other in combinations(groups, 2) for p in one for q in other)
    width = max(math.dist(p, q) for group in groups for p, q in combinations(group, 2))
    centres = [group.mean(axis=0) for group in groups]
    spreads = [np.mean([math.dist(p, centre) for p in group]) for group, centre in zip(groups, centres, strict=True)]
    worst = [
        max((spreads[i] + spreads[j]) / math.dist(centres[i], centres[j]) for j in range(3) if j != i) for i in range(3)
    ]
    silhouettes = []
    for own, group in enumerate(groups):
        for p in group:
            sums = [sum(math.dist(p, q) for q in other) for other in groups]
            a, b = sums.pop(own) / 4, min(sums) / 5
            silhouettes.append((b - a) / max(a, b))
    found = indices.quality(points, np.repeat([0, 1, 2], 5))
    assert found == pytest.approx((gap / width, np.mean(worst), np.mean(silhouettes)))


def test_one_cluster_or_one_for_each_item_has_no_quality():
    assert indices.quality(np.eye(3), np.zeros(3, int)) is None
    assert indices.quality(np.eye(3), np.arange(3)) is None


def test_two_indices_outvote_the_third_and_a_low_davies_bouldin_is_good():
    assert indices.most_agreed([Quality(9, 2.0, 0.1), Quality(1, 0.5, 0.6)]) == 1
    assert indices.most_agreed([Quality(9, 0.5, 0.1), Quality(1, 2.0, 0.6)]) == 0


@given(labellings)
def test_nmi_purity_and_entropy_follow_equations_4_to_6(pairs):
    classes, clusters = zip(*pairs, strict=True)
    n, both, by_class, by_cluster = len(pairs), Counter(pairs), Counter(classes), Counter(clusters)
    assume(len(by_class) > 1 and len(by_cluster) > 1)
    shared = sum(m * math.log(n * m / (by_class[h] * by_cluster[k])) for (h, k), m in both.items())
    own = [sum(m * math.log(m / n) for m in counts.values()) for counts in (by_class, by_cluster)]
    assert indices.normalised_mutual_information(classes, clusters) == pytest.approx(
        shared / math.sqrt(own[0] * own[1]), abs=1e-9
    )
    assert indices.purity(classes, clusters) == pytest.approx(
        sum(max(both[h, k] for h in by_class) for k in by_cluster) / n
    )
    assert indices.entropy(classes, clusters) == pytest.approx(
        -sum(m / n * math.log(m / by_cluster[k], len(by_class)) for (_, k), m in both.items())
    )


def test_items_in_no_group_are_not_one_group():
    assert len(set(indices.each_alone([0, -1, 0, -1, 1]))) == 4
