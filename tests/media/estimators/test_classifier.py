"""The learners and the decisions, on made-up features."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.kernel_ridge import KernelRidge as ReferenceRidge
from sklearn.linear_model import LogisticRegression

from media.estimators import kernel
from media.estimators.calibration import Calibration, calibration_error
from media.estimators.classifier import Classifier
from media.estimators.deciding import decide
from media.estimators.evaluation import experiments
from media.estimators.examples import NONE, Examples, Tree
from media.estimators.hierarchy import HierarchicalMCA, forks
from media.estimators.logistic import Logistic
from media.estimators.reviewing import most_informative
from media.estimators.selection import Candidate, Trial, choose, cross_validate
from media.estimators.validation import macro_f1
from media.estimators.words import valid_words

FIRE, WILDFIRE, BLAZE, FLOOD, SPILL, RESCUE = range(1, 7)
TREE = Tree({FIRE: None, WILDFIRE: FIRE, BLAZE: FIRE, FLOOD: None, SPILL: None, RESCUE: None}, frozenset([RESCUE]))
WORDS = {NONE: "lunch", FIRE: "smoke", WILDFIRE: "forest", BLAZE: "factory", FLOOD: "river", SPILL: "tanker"}
TAUGHT = [NONE, WILDFIRE, BLAZE, FLOOD]


def made_up(each, classes=TAUGHT, *, seed=0, described=4.0, captioned=0.5):
    """Each class has a colour, a direction among the embeddings and a word. `described` is its descriptions' lead."""
    chance, labels = np.random.default_rng(seed), np.repeat(classes, each)
    count, has_caption = len(labels), chance.random(len(labels)) < captioned
    examples = Examples(
        visual=0.5 * np.eye(21)[labels] + chance.normal(0, 0.1, (count, 21)),
        picture=kernel.unit(np.eye(32)[labels] + chance.normal(0, 0.15, (count, 32))),
        caption=chance.normal(0, 0.1, (count, 4)) * has_caption[:, None],
        words=valid_words([f"{WORDS[one]} today" * int(has) for one, has in zip(labels, has_caption, strict=True)]),
        described=described * np.eye(7)[labels] + chance.normal(size=(count, 7)),
        named=np.zeros((count, 7), bool),
        group=np.arange(count),
    )
    return examples, labels


@pytest.mark.parametrize("recipe", ["paper", "mca", "linear"])
def test_each_recipe_learns_and_gives_the_same_answers_after_a_trip_through_json(recipe):
    fitted, (unseen, labels) = Classifier(recipe=recipe).fit(*made_up(20), TREE), made_up(20, seed=1)
    assert macro_f1(labels, fitted.decide(unseen, TREE).main) > 0.9
    read = Classifier.model_validate_json(fitted.model_dump_json())
    assert read.predict_proba(unseen, TREE) == pytest.approx(fitted.predict_proba(unseen, TREE), abs=1e-5)
    assert fitted.predict_proba(unseen, TREE).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("recipe", ["paper", "mca", "linear"])
@pytest.mark.parametrize("captioned", [0, 1])
def test_a_model_works_whether_or_not_its_labels_had_captions(recipe, captioned):
    fitted = Classifier(recipe=recipe).fit(*made_up(12, captioned=captioned), TREE)
    unseen, labels = made_up(20, seed=1, captioned=1 - captioned)
    assert macro_f1(labels, fitted.decide(unseen, TREE).main) > 0.8


def test_the_tree_is_walked_from_the_top_as_a_recursion_would():
    mca, (unseen, _) = HierarchicalMCA().fit(*made_up(15), TREE), made_up(15, [*TAUGHT, FIRE, SPILL], seed=1)
    margins = {node.subject: node.level_.decision_function(features) for node, features in mca._walk(unseen, TREE)}
    below = {NONE: [NONE, FIRE, FLOOD], FIRE: [WILDFIRE, BLAZE]}

    def walk(row, at):
        margin, child = max(zip(margins[at][row], below[at], strict=True), key=lambda pair: pair[0])
        return at if margin <= 0 else walk(row, child) if child == FIRE else child

    assert mca.predict(unseen, TREE).tolist() == [walk(row, NONE) for row in range(len(unseen))]


def test_an_item_that_passes_no_threshold_stops_at_the_parent():
    mca, (unseen, _) = HierarchicalMCA().fit(*made_up(15), TREE), made_up(5, [WILDFIRE], seed=1)
    mca.nodes_[1].level_.thresholds_ += 100
    assert set(mca.predict(unseen, TREE)) == {FIRE}


def test_a_labelled_parent_is_one_of_its_own_branches():
    nodes = forks({one: TREE.path(one) for one in (FIRE, WILDFIRE, FLOOD)})
    expected = [(NONE, [[FIRE, WILDFIRE], [FLOOD]]), (FIRE, [[FIRE], [WILDFIRE]])]
    assert [(node.subject, node.branches) for node in nodes] == expected


def test_five_labels_a_subject_beat_weak_descriptions_and_unlabelled_subjects_keep_theirs():
    unseen, labels = made_up(40, seed=1, described=1.5)
    fitted = Classifier(recipe="linear").fit(*made_up(5, described=1.5), TREE)
    before, after = (macro_f1(labels, model.decide(unseen, TREE).main) for model in (Classifier(), fitted))
    assert after > before + 0.1
    assert (fitted.decide(made_up(40, [SPILL], described=6)[0], TREE).main == SPILL).mean() > 0.9


def test_an_ordinary_scene_unlike_any_label_still_gets_no_subject_after_training():
    unseen, _ = made_up(30, [SPILL], seed=1, described=7)
    unseen.described[:, [NONE, SPILL]] = unseen.described[:, [SPILL, NONE]]
    assert (Classifier(recipe="mca").fit(*made_up(10), TREE).decide(unseen, TREE).main == NONE).mean() > 0.9


def test_labels_teach_a_subject_that_has_no_descriptions():
    (known, labels), (unseen, _) = made_up(10, [FIRE, FLOOD]), made_up(20, [FIRE], seed=1)
    for examples in (known, unseen):
        examples.described[:, NONE], examples.described[:, FIRE] = examples.described[:, FIRE], -100
    assert (Classifier(recipe="linear").fit(known, labels, TREE).decide(unseen, TREE).main == FIRE).mean() > 0.8


@pytest.mark.parametrize("recipe", ["paper", "mca", "linear"])
def test_an_explanation_holds_the_word_that_counted(recipe):
    fitted, (unseen, labels) = Classifier(recipe=recipe).fit(*made_up(20), TREE), made_up(1, [FLOOD], captioned=1)
    (evidence,) = fitted.explain(unseen, labels, TREE)
    assert evidence["the word “river”"] > max(evidence["the word “today”"], 0)


def test_cross_validation_finds_nothing_in_random_labels_even_when_every_picture_has_a_twin():
    examples, labels = made_up(15, described=0)
    twins, labels = np.tile(np.arange(60), 2), np.random.default_rng(0).permutation(labels)
    assert cross_validate(Candidate("linear", 21), examples[twins], labels[twins], TREE).f1 < 0.45


@pytest.mark.parametrize(
    ("descriptions", "mca", "linear", "error", "winner"),
    [
        (0.8, 0.945, 0.95, 0.01, "mca"),
        (0.8, 0.93, 0.95, 0.01, "linear"),
        (0.9, 0.86, 0.92, 0.08, "linear"),
        (0.9, 0.7, 0.8, 0.05, "descriptions"),
    ],
)
def test_the_fused_mca_wins_within_a_standard_error_but_never_as_a_step_down(descriptions, mca, linear, error, winner):
    found = {"descriptions": descriptions, "mca": mca, "linear": linear}
    trials = [Trial(Candidate(recipe, 21), None, None, f1, error) for recipe, f1 in found.items()]
    assert choose(trials, in_use=trials[0]).candidate.recipe == winner


def test_the_papers_experiments_show_fusion_helping_and_survive_having_no_captions():
    examples, labels = made_up(15, [BLAZE, FLOOD])
    blind = replace(examples, visual=examples.visual * ~examples.captioned[:, None])
    found = {one.name: one.mca.f1.mean() for one in experiments(blind, labels, TREE, 21)}
    assert found["visual-text"] > max(found["visual"], found["text"])
    text = list(experiments(*made_up(6, [BLAZE, FLOOD], captioned=0), TREE, 21))[1]
    assert text.mca.f1.mean() == text.svm.f1.mean() == 0


def test_the_linear_and_kernel_models_equal_scikit_learns():
    examples, labels = made_up(10)
    pictures, is_class = examples.picture, labels[:, None] == TAUGHT
    reference = LogisticRegression(fit_intercept=False).fit(pictures, labels)
    assert Logistic(penalty=1).fit(pictures, is_class, 0).coef_ == pytest.approx(reference.coef_.T, abs=0.02)
    ridge = ReferenceRidge(kernel.PENALTY, kernel="rbf", gamma=kernel.SHARPNESS / 2).fit(pictures, is_class * 1.0)
    ours, unseen = kernel.KernelRidge().fit(pictures, is_class, np.zeros(is_class.shape)), made_up(5, seed=1)[0].picture
    assert ours.decision_function(unseen) == pytest.approx(ridge.predict(unseen), abs=0.02)


def test_calibration_corrects_an_overconfident_model():
    chance = np.random.default_rng(0)
    claimed = chance.uniform(0.4, 0.999, 4000)
    is_right = chance.random(4000) < expit(logit(claimed) / 2 - 0.5)
    calibrated = Calibration().fit(claimed[:2000], is_right[:2000]).transform(claimed[2000:])
    assert calibration_error(calibrated, is_right[2000:]) < 0.04 < 0.1 < calibration_error(claimed, is_right)


def decided(shares, described=(0,) * 7):
    examples = replace(made_up(1, [NONE])[0], described=np.array([described], float))
    decisions = decide(np.array([shares]), examples, TREE)
    return decisions.main[0], TREE.classes[decisions.further[0]].tolist(), decisions.share[0]


def test_an_unsure_picture_gets_no_subject_and_so_little_confidence_that_it_heads_the_queue():
    assert decided([0.1, 0, 0.3, 0.2, 0.2, 0.2, 0]) == (NONE, [], pytest.approx(0.1))


def test_a_picture_can_show_two_subjects_and_a_rescue_never_displaces_the_main_one():
    assert decided([0, 0, 0, 0.3, 0.7, 0, 0], [0, 0, 0, 4, 5, 0, 0])[:2] == (FLOOD, [BLAZE])
    assert decided([0, 0, 0, 0, 1.0, 0, 0], [0, 0, 0, 0, 5, 0, 9])[:2] == (FLOOD, [RESCUE])


def test_the_queue_puts_back_a_second_view_of_the_same_scene():
    assert most_informative(np.array([0.9, 0.2, 0.25, 0.5]), np.eye(3)[[0, 1, 1, 2]]) == [1, 3, 0, 2]
