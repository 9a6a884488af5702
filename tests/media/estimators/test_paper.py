"""Each piece of the paper's method against a slow statement of it that shares no code."""

import math
from collections import Counter
from itertools import pairwise, permutations

import numpy as np
import pytest
from scipy.optimize import lsq_linear
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import confusion_matrix, f1_score, precision_recall_fscore_support

from media.estimators.bins import bins_of, mdl_cuts, quartile_cuts
from media.estimators.level import Level, Modalities
from media.estimators.mca import best_threshold, cosines, weights
from media.estimators.validation import confusion, folds, scores
from media.estimators.weighting import fusion_weights, half_step, pair_kernel
from media.estimators.words import TopWords, valid_words

seeds = pytest.mark.parametrize("chance", range(5), indirect=True)


@pytest.fixture
def chance(request):
    return np.random.default_rng(request.param)


def decomposed_cosines(bins, positive):
    """Textbook MCA: the SVD of the indicator matrix's standardised residuals."""
    indicator = np.column_stack([bins[:, None] == np.unique(bins), positive, ~positive]).astype(float)
    shares = indicator / indicator.sum()
    rows, columns = shares.sum(axis=1), shares.sum(axis=0)
    expected = np.outer(rows, columns)
    _, values, axes = np.linalg.svd((shares - expected) / np.sqrt(expected), full_matrices=False)
    points = axes.T * values / np.sqrt(columns)[:, None]
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    return points[:-2] @ points[-2]


def recursive_cuts(pairs):
    """Fayyad and Irani (1993), as they state it."""

    def entropy(some):
        return -sum(n / len(some) * math.log2(n / len(some)) for n in Counter(c for _, c in some).values())

    def weighed(some):
        return len({c for _, c in some}) * entropy(some)

    def halves(cut):
        return [p for p in pairs if p[0] <= cut], [p for p in pairs if p[0] > cut]

    def remaining(cut):
        return sum(len(half) * entropy(half) for half in halves(cut)) / len(pairs)

    candidates = [(a + b) / 2 for a, b in pairwise(sorted({value for value, _ in pairs}))]
    if not candidates:
        return []
    cut = min(candidates, key=remaining)
    left, right = halves(cut)
    delta = math.log2(3 ** len({c for _, c in pairs}) - 2) - (weighed(pairs) - weighed(left) - weighed(right))
    if entropy(pairs) - remaining(cut) <= (math.log2(len(pairs) - 1) + delta) / len(pairs):
        return []
    return [*recursive_cuts(left), cut, *recursive_cuts(right)]


def all_pairs(features):
    return np.array([features[i] * features[j] for i, j in permutations(range(len(features)), 2)])


@seeds
def test_cosines_equal_those_of_a_real_decomposition(chance):
    bins = np.r_[np.arange(5), chance.integers(0, 5, 75)]
    positive = chance.random(80) < (bins + 1) / 7
    assert cosines(bins, positive, 5) == pytest.approx(decomposed_cosines(bins, positive))


def test_a_worked_example_of_equations_1_and_2():
    found = cosines(np.repeat([0, 0, 1, 1], [40, 10, 20, 30]), np.repeat([1, 0, 1, 0], [40, 10, 20, 30]) == 1, 3)
    assert found == pytest.approx([0.408, -0.408, 0], abs=1e-3)
    assert weights(found, "paper") == pytest.approx([1.408, -1.408, 0], abs=1e-3)


@seeds
def test_mdl_cuts_equal_the_recursive_statement(chance):
    values = chance.normal(size=150).round(1)
    positive = np.abs(values + chance.normal(0, 0.15, 150)) < 0.6
    expected = recursive_cuts(list(zip(values, positive, strict=True)))
    assert len(expected) >= 2
    assert mdl_cuts(values, positive) == pytest.approx(expected)


@seeds
def test_noise_gets_no_mdl_cut_and_quartiles_hold_a_quarter_each(chance):
    values = chance.normal(size=200)
    assert not len(mdl_cuts(values, chance.random(200) < 0.5))
    assert np.bincount(bins_of(values, quartile_cuts(values))).tolist() == [50] * 4


@seeds
def test_the_threshold_has_the_best_f1_of_any_cut_and_splits_no_tie(chance):
    found = chance.integers(0, 8, 60).astype(float)
    positive = chance.random(60) < found / 8
    threshold = best_threshold(found, positive)
    assert threshold not in found
    assert f1_score(positive, found > threshold) == max(f1_score(positive, found > cut) for cut in set(found))


@seeds
def test_the_kernel_equals_the_sum_over_all_pairs(chance):
    visual, text = chance.normal(size=(15, 4)), chance.normal(size=(15, 3))
    assert pair_kernel(visual, text) == pytest.approx(all_pairs(visual).T @ all_pairs(text))


@seeds
def test_a_half_step_solves_equation_4_written_out_over_all_pairs(chance):
    visual, beta = chance.normal(size=(20, 5)), chance.random(3)
    text = visual[:, :3] + chance.normal(size=(20, 3))
    expected = lsq_linear(all_pairs(visual), all_pairs(text) @ beta, bounds=(0, np.inf), method="bvls").x
    assert half_step(pair_kernel(visual, visual), pair_kernel(visual, text), beta) == pytest.approx(expected, abs=1e-6)


@seeds
def test_the_weights_go_to_what_picture_and_caption_share_whatever_the_units(chance):
    visual, text = chance.normal(size=(300, 4)), chance.normal(size=(300, 3))
    text[:, 1] = visual[:, 2] + chance.normal(0, 0.3, 300)
    found = fusion_weights(visual, text)
    assert (found[:4].argmax(), found[4:].argmax()) == (2, 1)
    assert (found[:4].mean(), found[4:].mean()) == pytest.approx((1, 1))
    assert fusion_weights(visual * [1, 100, 0.01, 5] + 7, text) == pytest.approx(found, abs=1e-6)


@seeds
def test_a_levels_score_is_equation_3_with_the_weights(chance):
    branch = chance.integers(0, 3, 120)
    visual, text = (chance.normal(size=(120, 2)) + 2 * branch[:, None] for _ in range(2))
    features = Modalities(visual, text, captioned=np.arange(120) < 90)
    level = Level(strength=1).fit(features, branch, 3)
    expected = np.zeros(120)
    for column, fusion in zip(features.joined().T, fusion_weights(visual[:90], text[:90]), strict=True):
        has = ~np.isnan(column)
        cuts = recursive_cuts(list(zip(column[has], branch[has] == 0, strict=True)))
        bins = np.array([sum(value > cut for cut in cuts) for value in column[has]])
        cosine = decomposed_cosines(bins, branch[has] == 0)[bins]
        expected[has] += fusion * np.copysign(1 + abs(cosine), cosine)
    assert level.terms(features)[:, 0].sum(axis=1) == pytest.approx(expected)


def test_the_word_features_are_tf_idf_over_the_most_frequent_valid_words():
    captions = ["The flood, the FLOOD! @bob", "Flood water near a house", "house on fire http://a.b/fire", "water"]
    words = valid_words([*captions, ""])
    top = TopWords(count=3).fit(words)
    assert top.words_ == ["flood", "house", "water"]
    expected = TfidfVectorizer(vocabulary=top.words_, norm=None).fit_transform(captions).toarray()
    assert top.transform(words) == pytest.approx(np.vstack([expected, [0, 0, 0]]))


@seeds
def test_the_figures_equal_scikit_learns(chance):
    labels, predicted = chance.integers(1, 4, 50), chance.integers(0, 4, 50)
    found = scores(labels, predicted)
    expected = precision_recall_fscore_support(labels, predicted, labels=[1, 2, 3])
    assert np.array([found.precision, found.recall, found.f1, found.labels]) == pytest.approx(np.array(expected))
    assert (confusion(labels, predicted)[1] == confusion_matrix(labels, predicted)).all()


@seeds
def test_folds_test_each_item_once_and_never_split_near_duplicates(chance):
    groups = chance.integers(0, 40, 100)
    splits = list(folds(groups % 3, groups, 5))
    assert sorted(np.concatenate([tested for _, tested in splits])) == list(range(100))
    for taught, tested in splits:
        assert not set(groups[taught]) & set(groups[tested])
        assert set(groups[tested] % 3) == {0, 1, 2}
